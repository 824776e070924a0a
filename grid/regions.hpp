// The connected regions of a grid.
#pragma once

#include "mazebench/grid/runs.hpp"

namespace mazebench::inline grid {

struct Region {
  Point first;  // in reading order
  Point last;
  Box bounds{};
  std::int64_t cells = 0;
};

// Turns the region of an open cell into wall. `visit` sees each of its runs.
Region take_region(Grid& grid, Point cell, Moves moves, const std::function<void(Run)>& visit = {});

// In the reading order of their first cells.
void for_each_region(Grid grid, Moves moves, const std::function<void(const Region&)>& visit);

struct Regions {
  std::int64_t count = 0;
  // The first and the last cell, in reading order, of the largest region. A tie goes to the earlier one.
  std::optional<Query> largest;
  std::int64_t largest_cells = 0;
};

Regions find_regions(const Grid& grid, Moves moves);

// The open cells that can be reached from an open cell under moves 4.
Grid region_of(const Grid& grid, Point cell);

// Following the floor through a grid takes longer than reading it, which only a small file is worth.
inline bool is_small(const Grid& grid) { return grid.cells() <= 1 << 24; }

inline std::int64_t squared_distance(Point a, Point b) {
  return std::int64_t{a.x - b.x} * (a.x - b.x) + std::int64_t{a.y - b.y} * (a.y - b.y);
}

inline bool reads_before(Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); }

}  // namespace mazebench::inline grid
