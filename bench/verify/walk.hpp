// Paths that are given by their turning points.
#pragma once

#include "mazebench/grid/grid.hpp"

namespace mazebench::bench {

// The most cells of such a path. A random walk through a small maze passes each cell thousands of times.
inline std::size_t longest_walk(const Grid& grid) { return std::max<std::size_t>(4 * grid.cells(), 1 << 26); }

// Adds the cells on the straight or diagonal line to the turn. Any other gap stays, for the verifier to find.
// Throws InputError past `most_cells`.
void walk_to(Path& path, Point turn, std::size_t most_cells);

}  // namespace mazebench::bench
