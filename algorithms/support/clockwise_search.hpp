// Backtracking that tries a cell's neighbours clockwise, from the south-east on.
#pragma once

#include "mazebench/algorithms/support/cell_map.hpp"
#include "mazebench/algorithms/support/extents.hpp"

namespace mazebench::inline algorithms {

// The board numbers the cells (cell, point, offset), and `enter` says whether the search may step on one.
template <class Board, class Enter>
Path clockwise_search(const Board& board, Moves moves, Query query, Enter enter, auto& probe) {
  constexpr std::array<Point, 8> clockwise{
      {{1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}}};
  std::array<Cell, 8> offsets{};
  unsigned directions = 0;
  for (const Point step : clockwise) {
    if (rules_of(moves).has_diagonals || step.x == 0 || step.y == 0)
      offsets[directions++] = board.offset(step);
  }

  struct Frame {
    Cell position;
    unsigned direction;  // the next one to try
    Cell previous;
  };
  const Cell start = board.cell(query.start);
  const Cell goal = board.cell(query.goal);
  enter(start);
  probe.expand(query.start);
  std::vector<Frame> stack;
  Frame top{start, 0, start};
  Extents<std::remove_reference_t<decltype(probe)>> extents;
  while (top.position != goal) {
    if (top.direction == directions) {
      if (stack.empty()) break;
      top = stack.back();
      stack.pop_back();
    } else if (const Cell next = top.position + offsets[top.direction++];
               next != top.previous && enter(next)) {
      probe.expand(board.point(next));
      stack.push_back(top);
      extents.note(stack.size() + 1, stack.size());
      top = {next, 0, top.position};
    }
  }
  extents.report(probe);
  if (top.position != goal) return {};

  Path path = reserve_path(stack.size() + 1);
  for (const Frame& frame : stack) path.push_back(board.point(frame.position));
  path.push_back(query.goal);
  return path;
}

}  // namespace mazebench::inline algorithms
