#pragma once

#include "mazebench/grid/grid.hpp"

namespace mazebench::generators {

// Sets each cell inside the border, in reading order, to what `is_open` says of it.
template <class IsOpen>
void fill_inside(Grid& grid, IsOpen is_open) {
  for (int y = 1; y + 1 < grid.height(); ++y) {
    for (int x = 1; x + 1 < grid.width(); ++x) grid.set_open({x, y}, is_open(Point{x, y}));
  }
}

}  // namespace mazebench::generators
