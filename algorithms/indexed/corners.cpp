#include "mazebench/algorithms/indexed/corners.hpp"

namespace mazebench::inline algorithms {
namespace {

// Bit x of the result is the cell `step` away from cell x of the word.
std::uint64_t neighbours(const Grid& grid, int y, int word, Point step) {
  const std::uint64_t* at = grid.row(y + step.y) + word;
  if (step.x == 0) return at[0];
  return step.x > 0 ? at[0] >> 1 | at[1] << 63 : at[0] << 1 | at[-1] >> 63;
}

Grid mark_corners(const Grid& grid, Moves moves) {
  Grid marks(grid.width(), grid.height());
  for (int y = 0; y < grid.height(); ++y) {
    for (int word = 0; word < grid.words_per_row(); ++word) {
      const auto open = [&](Point step) { return neighbours(grid, y, word, step); };
      std::uint64_t corners = 0;
      for (unsigned heading = 0; heading < 4; ++heading) {
        const Point ahead = all_steps[heading];
        const Point right = all_steps[(heading + 1) % 4];
        const Point left = right * -1;
        // Under moves 8, a path through the cell passes the wall ahead on one side, or on both.
        corners |= rules_of(moves).cuts_corners
                       ? ~open(ahead) & ((open(ahead + right) & (open(left) | open(ahead + left))) |
                                         (open(ahead + left) & open(right)))
                       : open(ahead) & open(right) & ~open(ahead + right);
      }
      marks.row(y)[word] = corners & grid.row(y)[word];
    }
  }
  return marks;
}

}  // namespace

Corners::Corners(const Grid& grid, Moves moves) : marks_(mark_corners(grid, moves)) {
  before_.reserve(std::size_t(grid.height()) * grid.words_per_row() + 1);
  before_.push_back(0);
  for (int y = 0; y < grid.height(); ++y) {
    for (int word = 0; word < grid.words_per_row(); ++word)
      before_.push_back(before_.back() + std::popcount(marks_.row(y)[word]));
  }
}

std::vector<Point> Corners::cells() const {
  std::vector<Point> cells;
  cells.reserve(size());
  for (int y = 0; y < marks_.height(); ++y) {
    for (int word = 0; word < marks_.words_per_row(); ++word) {
      for (std::uint64_t bits = marks_.row(y)[word]; bits != 0; bits &= bits - 1)
        cells.push_back({64 * word + std::countr_zero(bits), y});
    }
  }
  return cells;
}

}  // namespace mazebench::inline algorithms
