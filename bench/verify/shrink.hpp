#pragma once

#include <functional>

#include "mazebench/bench/verify/conformance.hpp"

namespace mazebench::bench {

// Drops queries, goals, rows and columns, and closes cells, for as long as the exercise still fails.
Exercise shrink(Exercise exercise, const std::function<bool(const Exercise&)>& still_fails);

}  // namespace mazebench::bench
