// The connected regions of a grid.
#pragma once

#include "mazebench/grid/grid.hpp"

namespace mazebench {

struct Regions {
  std::int64_t count = 0;
  // The first and the last cell, in reading order, of the largest region. A tie goes to the earlier one.
  std::optional<Query> largest;
};

Regions find_regions(const Grid& grid, Moves moves);

// The open cells that can be reached from an open cell under moves 4.
Grid region_of(const Grid& grid, Point cell);

}  // namespace mazebench
