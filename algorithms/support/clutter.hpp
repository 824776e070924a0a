// How cluttered a grid is, from a sample of its rows.
#pragma once

#include <bit>

#include "mazebench/grid/grid.hpp"

namespace mazebench::inline algorithms {

// Squares of 2x2 cells, for each open cell.
struct Clutter {
  // Those with just one wall. Paths turn only there. It is about 0.01 on game maps, 0.1 in caves, and 0.3 or
  // more in thin mazes and among scattered walls.
  double corners;
  // Those without a wall, which thin mazes lack.
  double open_squares;
};

inline Clutter clutter_of(const Grid& grid) {
  constexpr int sampled_rows = 32;
  // An odd step meets both kinds of row in a maze.
  const int step = grid.height() / sampled_rows | 1;
  std::int64_t corners = 0;
  std::int64_t squares = 0;
  std::int64_t cells = 1;
  for (int y = step / 2; y < grid.height(); y += step) {
    const std::uint64_t* const row = grid.row(y);
    const std::uint64_t* const below = grid.row(y + 1);
    for (int i = 0; i < grid.words_per_row(); ++i) {
      // Of the square's two columns, one is open in both rows and the other in just one.
      const std::uint64_t both = row[i] & below[i];
      const std::uint64_t one = row[i] ^ below[i];
      corners += std::popcount((both & one >> 1) | (one & both >> 1));
      squares += std::popcount(both & both >> 1);
      cells += std::popcount(row[i]);
    }
  }
  return {static_cast<double>(corners) / static_cast<double>(cells),
          static_cast<double>(squares) / static_cast<double>(cells)};
}

}  // namespace mazebench::inline algorithms
