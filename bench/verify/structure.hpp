// The shape of an instance, which explains its times.
#pragma once

#include "mazebench/grid/grid.hpp"

namespace mazebench::bench {

struct Structure {
  std::int64_t open_cells = 0;
  std::int64_t dead_ends = 0;  // open cells with one open side
  std::int64_t loops = 0;
  // Of a breadth-first search through the largest region, from its first cell.
  std::int64_t levels = 0;
  std::int64_t widest_frontier = 0;
  double mean_frontier = 0;
};

// The number of independent cycles under these moves: steps, less open cells, plus regions.
std::int64_t count_loops(const Grid& grid, Moves moves);

// The ends of a double sweep through the largest region: the cell that is the most steps from its first one,
// and the cell that is the most steps from that. In a tree no two are further apart. The grid needs an open
// cell.
Query farthest_ends(const Grid& grid, Moves moves);

Structure measure_structure(const Grid& grid, Moves moves);

}  // namespace mazebench::bench
