#include "mazebench/algorithms/indexed/path_writer.hpp"

#include <cstring>
#include <utility>

namespace mazebench::inline algorithms {
namespace {

// A vector zeroes its elements as it grows. In pieces of this size they are still in the cache when they are
// overwritten. It is even, and small enough for the differences of stored cells.
constexpr std::uint32_t piece = 2048;

// The compiler's own vectors: two points, and four stored cells as halves or as wholes.
using TwoPoints = std::int32_t __attribute__((vector_size(16)));
using Halves = std::uint16_t __attribute__((vector_size(16)));

TwoPoints pair_of(Point first, Point second) { return TwoPoints{first.x, first.y, second.x, second.y}; }
void store(Point* to, TwoPoints points) { std::memcpy(static_cast<void*>(to), &points, sizeof points); }

template <bool Ascends>
void copy_cells(const StoredCell* here, std::uint32_t steps, Point last, Point* out) {
  // Adding half of the range makes each difference positive, so that zeros can widen it.
  constexpr int half = 1 << 15;
  const auto x = static_cast<std::uint16_t>(here->x + half);
  const auto y = static_cast<std::uint16_t>(here->y + half);
  const Halves stored_origin{x, y, x, y, x, y, x, y};
  const TwoPoints origin = pair_of(last, last) - half;
  for (const Point* end = out + steps; out < end;) {
    for (std::uint32_t i = 0; i < PathWriter::block; i += 4, out += 4, here += Ascends ? 4 : -4) {
      Halves four;
      std::memcpy(&four, Ascends ? here + 1 : here - 4, sizeof four);
      if (!Ascends) four = Halves(__builtin_shufflevector(TwoPoints(four), TwoPoints(four), 3, 2, 1, 0));
      four -= stored_origin;
      store(out, origin + TwoPoints(__builtin_shufflevector(four, Halves{}, 0, 8, 1, 9, 2, 10, 3, 11)));
      store(out + 2, origin + TwoPoints(__builtin_shufflevector(four, Halves{}, 4, 12, 5, 13, 6, 14, 7, 15)));
    }
  }
}

}  // namespace

PathWriter::PathWriter(Point start, std::size_t steps, Moves moves)
    : last_(start), has_diagonals_(rules_of(moves).has_diagonals) {
  path_.reserve(1 + steps + block);
  path_.push_back(start);
}

inline Point* PathWriter::extend(std::uint32_t steps) {
  if (written_ + steps + block > path_.size())
    path_.resize(std::min(path_.capacity(), written_ + piece + block));
  return path_.data() + std::exchange(written_, written_ + steps);
}

// The two steps alternate. They differ only in an even run.
inline void PathWriter::add_run(Point first_step, Point second_step, std::uint32_t steps) {
  const Point both = first_step + second_step;
  // Even a run of no steps writes a block: that is cheaper than a wrong guess of a branch.
  do {
    const std::uint32_t now = std::min(steps, piece);
    Point* out = extend(now);
    const Point* end = out + now;
    TwoPoints points = pair_of(last_ + first_step, last_ + both);
    do {
      for (std::uint32_t i = 0; i < block; i += 2, out += 2, points += pair_of(both, both))
        store(out, points);
    } while (out < end);
    last_ = last_ + both * static_cast<int>(now / 2) + first_step * static_cast<int>(now % 2);
    steps -= now;
  } while (steps > 0);
}

void PathWriter::add_leg(Point apart) {
  const int diagonals = std::min(std::abs(apart.x), std::abs(apart.y));
  const Point diagonal = sign_of(apart);
  const Point straight = apart - diagonal * diagonals;
  if (has_diagonals_) {
    add_run(diagonal, diagonal, diagonals);
  } else {
    add_run({diagonal.x, 0}, {0, diagonal.y}, 2 * diagonals);
  }
  add_run(sign_of(straight), sign_of(straight), manhattan(straight));
}

void PathWriter::add_stored(const StoredCell* here, std::uint32_t steps, bool ascends) {
  for (std::uint32_t now = 0; steps > 0; steps -= now) {
    now = std::min(steps, piece);
    Point* out = extend(now);
    ascends ? copy_cells<true>(here, now, last_, out) : copy_cells<false>(here, now, last_, out);
    last_ = out[now - 1];
    here = ascends ? here + now : here - now;
  }
}

Path PathWriter::finish() && {
  path_.resize(written_);
  return std::move(path_);
}

}  // namespace mazebench::inline algorithms
