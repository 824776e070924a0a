// The grid as jump point search scans it: once for each of the four headings, turned so that the heading runs
// along a row of bits. A scan is then the same few instructions whichever way it goes.
//
// Beside the open cells, each plane marks the stops: walls, and the cells beside which a wall has just ended.
//
//   beside   1 1 0 0 1 1 1      1 is open; the heading is to the right
//   own row  1 1 1 1 1 1 0
//   stops    0 0 0 0 1 0 1
#pragma once

#include <bit>
#include <cstring>

#include "mazebench/algorithms/buffer.hpp"
#include "mazebench/grid/grid.hpp"

namespace mazebench::inline algorithms {

class JumpPlane {
 public:
  // The number of a cell's bit. Cells one step outside the grid have one too, and are walls.
  using Place = std::ptrdiff_t;

  // In the order of all_steps. They point into `memory`, which this allocates. With `marks`, the stops are
  // the walls and the open cells of that grid instead.
  static std::array<JumpPlane, 4> of(const Grid& grid, Buffer<std::uint64_t>& memory,
                                     const Grid* marks = nullptr);

  Place offset(Point step) const { return step.x * per_x_ + step.y * per_y_; }
  Place place(Point cell) const { return origin_ + offset(cell); }

  bool is_open(Place at) const { return (bits_from(open_, at) & 1) != 0; }
  bool is_stop(Place at) const { return (bits_from(stops_, at) & 1) != 0; }
  // Whether so many cells from this one on are all open.
  bool is_open_for(Place at, int count) const {
    for (; count > 0; count -= good_bits, at += good_bits) {
      if (std::countr_one(bits_from(open_, at)) < std::min(count, good_bits)) return false;
    }
    return true;
  }
  // Whether this cell is open and the one behind it is not.
  bool follows_wall(Place at) const { return (bits_from(open_, at - 1) & 3) == 2; }

  // The steps along the heading to the next stop. Every row ends in a wall.
  int steps_to_stop(Place from) const {
    int steps = 1;
    std::uint64_t ahead = 0;
    while ((ahead = bits_from(stops_, from + steps)) == 0) steps += good_bits;
    return steps + std::countr_zero(ahead);
  }

  // The same, or any number over `most` if there are more.
  int steps_to_stop(Place from, int most) const {
    int steps = 1;
    std::uint64_t ahead = 0;
    while ((ahead = bits_from(stops_, from + steps)) == 0) {
      steps += good_bits;
      if (steps > most) return steps;
    }
    return steps + std::countr_zero(ahead);
  }

  // Returns whether it was one before.
  bool set_stop(Place at, bool is_stop) {
    const std::uint64_t bit = std::uint64_t{1} << at % 64;
    const bool before = (stops_[at / 64] & bit) != 0;
    stops_[at / 64] = (stops_[at / 64] & ~bit) | (is_stop ? bit : 0);
    return before;
  }

 private:
  // Whatever the place within its byte, so many bits of a load are good.
  static constexpr int good_bits = 56;

  static std::uint64_t bits_from(const std::uint64_t* words, Place at) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(words) + (at >> 3), sizeof bits);
    return bits >> (at & 7);
  }

  std::uint64_t* open_ = nullptr;
  std::uint64_t* stops_ = nullptr;
  Place origin_ = 0;
  Place per_x_ = 0;
  Place per_y_ = 0;
};

}  // namespace mazebench::inline algorithms
