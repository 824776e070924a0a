// The corners of a grid.
//
// A shortest path can always be drawn so that it changes course only at corners: the cells at which it can
// bend round a wall. Between two of them it is a leg, which mixes one diagonal and one straight step. Where
// no corner lies on any ordering of those steps, no wall blocks any ordering either, and the ends are
// directly reachable. So a graph of the corners, with a link for each directly reachable pair, keeps every
// distance.
//
//   . . . . . .      Under moves 4 and octile,      . . . . . .      Under moves 8, which
//   . c . . c .      corners touch a wall's         . . c c . .      cut corners, they are
//   . . # # . .      tip diagonally.                . c # # c .      beside the tip.
//
// Moves 4 use the legs of octile, with each diagonal taken as two steps.
//
// T. Uras, S. Koenig and C. Hernández, "Subgoal graphs for optimal pathfinding in eight-neighbor grids",
// ICAPS 2013.
#pragma once

#include <bit>

#include "mazebench/grid/grid.hpp"

namespace mazebench::inline algorithms {

class Corners {
 public:
  Corners(const Grid& grid, Moves moves);

  std::uint32_t size() const { return before_.back(); }
  bool has(Point cell) const { return marks_.is_open(cell); }
  // They are numbered in reading order.
  std::uint32_t number(Point corner) const {
    const std::uint64_t to_the_left = (std::uint64_t{1} << corner.x % 64) - 1;
    return before_[std::size_t(corner.y) * marks_.words_per_row() + corner.x / 64] +
           std::popcount(marks_.row(corner.y)[corner.x / 64] & to_the_left);
  }
  std::vector<Point> cells() const;
  // Open where there is a corner.
  const Grid& marks() const { return marks_; }

 private:
  Grid marks_;
  std::vector<std::uint32_t> before_;  // how many corners come before each word of marks_
};

}  // namespace mazebench::inline algorithms
