// The solver `indexed`, for tests that give it an index of another budget.
#pragma once

#include "mazebench/algorithms/indexed/path_index.hpp"

namespace mazebench::inline algorithms {

std::unique_ptr<Solver> search_with(const Setup& setup, PathIndex index);

}  // namespace mazebench::inline algorithms
