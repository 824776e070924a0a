// A square of 64 by 64 cells, a word to a row.
#pragma once

#include <array>
#include <cstdint>

namespace mazebench::inline grid {

using BitSquare = std::array<std::uint64_t, 64>;

// Swaps the two off-diagonal quarters of the square, then those of each quarter, and so on down to single
// bits.
inline void transpose(BitSquare& square) {
  std::uint64_t low_halves = 0x0000'0000'ffff'ffff;
  for (unsigned size = 32; size > 0; size /= 2, low_halves ^= low_halves << size) {
    for (unsigned first = 0; first < 64; first += 2 * size) {
      for (unsigned y = first; y < first + size; ++y) {
        const std::uint64_t difference = (square[y] >> size ^ square[y + size]) & low_halves;
        square[y] ^= difference << size;
        square[y + size] ^= difference;
      }
    }
  }
}

}  // namespace mazebench::inline grid
