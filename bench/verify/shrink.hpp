#pragma once

#include <functional>

#include "mazebench/bench/verify/conformance.hpp"

namespace mazebench {

// Drops queries, rows and columns, and closes cells, for as long as the trial still fails.
Trial shrink(Trial trial, const std::function<bool(const Trial&)>& still_fails);

}  // namespace mazebench
