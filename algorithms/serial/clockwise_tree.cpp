// Returns some path. Clockwise backtracking without marks: it avoids only the cell that it came from, so
// its memory is the current path alone. Time is linear in the cells visited. In a loop it would circle
// forever, so it needs a maze without loops.
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/clockwise_search.hpp"

namespace mazebench::solvers {
namespace {

// Numbers cells by their bits in the grid itself, because a byte map would cost memory for the whole area.
class ClockwiseTree {
 public:
  explicit ClockwiseTree(const Setup& setup)
      : words_(setup.grid.row(-1) - 1),
        stride_(64 * static_cast<Cell>(setup.grid.row(0) - setup.grid.row(-1))),
        moves_(setup.moves) {}

  Path search(Query query, auto& probe) const {
    const auto is_open = [words = words_](Cell cell) { return (words[cell / 64] >> (cell % 64) & 1) != 0; };
    return clockwise_search(*this, moves_, query, is_open, probe);
  }

  Cell offset(Point step) const { return step.y * stride_ + step.x; }
  Cell cell(Point p) const { return offset(p) + stride_ + 64; }
  Point point(Cell cell) const {
    return {static_cast<int>((cell - 64) % stride_), static_cast<int>((cell - 64) / stride_) - 1};
  }

 private:
  const std::uint64_t* words_;
  Cell stride_;
  Moves moves_;
};

}  // namespace

SolverInfo clockwise_tree() {
  return {.name = "clockwise-tree",
          .summary = "clockwise backtracking without marks",
          .prepare = prepare<ClockwiseTree>,
          .needs_no_loops = true,
          .expands = "cells"};
}

}  // namespace mazebench::solvers
