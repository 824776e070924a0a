// Work on a grid by runs of open cells, which takes a word at a time.
#pragma once

#include <algorithm>
#include <climits>
#include <functional>

#include "mazebench/grid/grid.hpp"

namespace mazebench::inline grid {

// Both corners belong to it.
struct Box {
  Point first{INT_MAX, INT_MAX};
  Point last{-1, -1};

  static Box of_size(int width, int height) { return {{0, 0}, {width - 1, height - 1}}; }
  static Box of(const Grid& grid) { return of_size(grid.width(), grid.height()); }

  bool empty() const { return last.x < first.x || last.y < first.y; }
  int width() const { return empty() ? 0 : last.x - first.x + 1; }
  int height() const { return empty() ? 0 : last.y - first.y + 1; }
  int longer_side() const { return std::max(width(), height()); }
  std::int64_t cells() const { return std::int64_t{width()} * height(); }
  bool contains(Point p) const { return p.x >= first.x && p.x <= last.x && p.y >= first.y && p.y <= last.y; }
  void add(Point p) {
    *this = {{std::min(first.x, p.x), std::min(first.y, p.y)},
             {std::max(last.x, p.x), std::max(last.y, p.y)}};
  }
  Box shrunk(Point by) const { return {first + by, last - by}; }
  friend bool operator==(Box, Box) = default;
};

// The cells of row y from `begin` up to, but not including, `end`.
struct Run {
  int y;
  int begin;
  int end;
};

// The first cell of the run that is open, or that is wall; `end` if there is none.
int find_cell(const Grid& grid, Run run, bool open);
void set_run(Grid& grid, Run run, bool open);

void for_each_run(const Grid& grid, Run within, const auto& visit) {
  while ((within.begin = find_cell(grid, within, true)) < within.end) {
    const int end = find_cell(grid, within, false);
    visit(Run{within.y, within.begin, end});
    within.begin = end;
  }
}

void for_each_run(const Grid& grid, const auto& visit) {
  for (int y = 0; y < grid.height(); ++y) for_each_run(grid, Run{y, 0, grid.width()}, visit);
}

// The part of the box that is outside the grid has none.
std::int64_t count_open(const Grid& grid, Box box);
// Of the cells on the box's four sides.
double open_share_of_ring(const Grid& grid, Box box);
// Nearly all of it is floor, so that a path can go round the outside.
inline bool has_open_border(const Grid& grid) { return open_share_of_ring(grid, Box::of(grid)) >= 0.85; }
// The least box that holds all open cells.
Box bounds_of(const Grid& grid);

Grid inverted(Grid grid);
// Closes the cells that are open in the other grid, which has the same size.
Grid without(Grid grid, const Grid& other);
Grid transposed(const Grid& grid);
// The box may reach beyond the grid.
Grid cropped(const Grid& grid, Box box);

}  // namespace mazebench::inline grid
