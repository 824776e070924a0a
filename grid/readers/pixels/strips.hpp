// Where the columns of cells lie among the columns of pixels.
//
// Floor begins at multiples of one period, and so does wall. If both begin at the same places, a period is
// one cell. If not, it is two: a room and a wall, or a tile and the line beside it.
#pragma once

#include "mazebench/grid/grid.hpp"

namespace mazebench::readers {

struct Strip {
  int begin;
  int end;
  bool is_thin = false;  // the much narrower one of its period's two
  bool begins_wall = false;
};

struct StripFit {
  double period;
  double thin_width;  // 0 if none is thin
  std::vector<Strip> list;
};

// Each period that most edges fit, the longest first. Transpose the grid for its rows.
std::vector<StripFit> likely_strips(const Grid& floor);

StripFit even_strips(int pixels, int width);

}  // namespace mazebench::readers
