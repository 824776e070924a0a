#pragma once

#include "mazebench/common/input_error.hpp"

namespace mazebench::inline algorithms {

// Thrown by a search that has ended without finding a path or ruling one out. That query alone is then
// skipped.
struct QueryDeclined : InputError {
  using InputError::InputError;
};

}  // namespace mazebench::inline algorithms
