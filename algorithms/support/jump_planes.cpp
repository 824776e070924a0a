#include "mazebench/algorithms/support/jump_planes.hpp"

#include <algorithm>
#include <utility>

#include "mazebench/grid/bit_square.hpp"

namespace mazebench::inline algorithms {
namespace {

using Word = std::uint64_t;

// Rows of words with a row of wall above and below, and a spare word at each end. Each row ends in at least
// one bit of wall, which also parts it from the next.
struct Shape {
  std::ptrdiff_t stride;
  std::ptrdiff_t rows;

  Shape(int length, int count) : stride(length / 64 + 1), rows(count) {}
  std::ptrdiff_t row(std::ptrdiff_t y) const { return 1 + (y + 1) * stride; }
  std::ptrdiff_t words() const { return row(rows + 1) + 1; }
};

// Reverses the bytes, and then within each the halves, the pairs and the bits.
Word reversed(Word bits) {
  bits = __builtin_bswap64(bits);
  bits = (bits >> 4 & 0x0f0f'0f0f'0f0f'0f0f) | (bits & 0x0f0f'0f0f'0f0f'0f0f) << 4;
  bits = (bits >> 2 & 0x3333'3333'3333'3333) | (bits & 0x3333'3333'3333'3333) << 2;
  return (bits >> 1 & 0x5555'5555'5555'5555) | (bits & 0x5555'5555'5555'5555) << 1;
}

void copy_columns(const Grid& grid, Shape shape, Word* open) {
  BitSquare square{};
  for (int top = 0; top < grid.height(); top += 64) {
    for (int word = 0; word < grid.words_per_row(); ++word) {
      for (int y = 0; y < 64; ++y) square[y] = grid.row(std::min(top + y, grid.height()))[word];
      transpose(square);
      for (int x = 64 * word; x < std::min(64 * word + 64, grid.width()); ++x)
        open[shape.row(x) + top / 64] = square[x % 64];
    }
  }
}

void find_stops(Shape shape, const Word* open, Word* stops) {
  const auto after_walls = [&](std::ptrdiff_t i) { return open[i] & ~(open[i] << 1 | open[i - 1] >> 63); };
  for (std::ptrdiff_t i = shape.row(0); i < shape.row(shape.rows); ++i)
    stops[i] = ~open[i] | after_walls(i - shape.stride) | after_walls(i + shape.stride);
  // In a plane that is turned round, a row's wall comes before it, so the last row runs into this one.
  stops[shape.row(shape.rows)] = ~Word{0};
}

}  // namespace

std::array<JumpPlane, 4> JumpPlane::of(const Grid& grid, Buffer<Word>& memory, const Grid* marks) {
  const Shape along_x(grid.width(), grid.height());
  const Shape along_y(grid.height(), grid.width());
  memory = Buffer<Word>(4 * (along_x.words() + along_y.words()));
  std::array<JumpPlane, 4> planes;
  Word* unused = memory.data();
  for (unsigned heading = 0; heading < 4; ++heading) {
    const std::ptrdiff_t words = (heading % 2 == 0 ? along_y : along_x).words();
    planes[heading].open_ = std::exchange(unused, unused + words);
    planes[heading].stops_ = std::exchange(unused, unused + words);
  }
  const auto shape_of = [&](unsigned heading) { return heading % 2 == 0 ? along_y : along_x; };
  constexpr unsigned east = 1;
  constexpr unsigned south = 2;

  const auto lay_out = [&](const Grid& cells, Word* JumpPlane::* bits) {
    for (int y = 0; y < cells.height(); ++y)
      std::copy_n(cells.row(y), cells.words_per_row(), planes[east].*bits + along_x.row(y));
    copy_columns(cells, along_y, planes[south].*bits);
    // The opposite heading has the same bits from last to first.
    for (const unsigned heading : {east, south}) {
      const Word* from = planes[heading].*bits;
      const std::ptrdiff_t words = shape_of(heading).words();
      std::transform(from, from + words, std::reverse_iterator(planes[heading ^ 2].*bits + words), reversed);
    }
  };
  lay_out(grid, &JumpPlane::open_);
  if (marks != nullptr) lay_out(*marks, &JumpPlane::stops_);

  for (const unsigned heading : {east, south}) {
    const Shape shape = shape_of(heading);
    JumpPlane& plane = planes[heading];
    plane.origin_ = 64 * shape.row(0);
    plane.per_x_ = heading == east ? 1 : 64 * shape.stride;
    plane.per_y_ = heading == east ? 64 * shape.stride : 1;
    JumpPlane& opposite = planes[heading ^ 2];
    opposite.origin_ = 64 * shape.words() - 1 - plane.origin_;
    opposite.per_x_ = -plane.per_x_;
    opposite.per_y_ = -plane.per_y_;
  }
  for (unsigned heading = 0; heading < 4; ++heading) {
    const JumpPlane& plane = planes[heading];
    if (marks == nullptr) {
      find_stops(shape_of(heading), plane.open_, plane.stops_);
    } else {
      for (std::ptrdiff_t i = 0; i < shape_of(heading).words(); ++i) plane.stops_[i] |= ~plane.open_[i];
    }
  }
  return planes;
}

}  // namespace mazebench::inline algorithms
