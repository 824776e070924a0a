// A set of the nodes in a tile of 32x32: the unit in which the frontier search stores and moves them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "mazebench/grid/point.hpp"

namespace mazebench::inline algorithms {

// Word i holds row i in its low half and row i + 16 in its high half, which is how a window needs them.
struct TileBits {
  static constexpr int side = 32;
  static constexpr int half = side / 2;

  // A tile's place is counted in tiles.
  static Point place_of(Point node) { return {node.x / side, node.y / side}; }
  static TileBits of(Point node) {
    TileBits bits{};
    bits.words[node.y % half] = std::uint64_t{1} << (node.y % side / half * side + node.x % side);
    return bits;
  }

  std::uint32_t row(int y) const { return static_cast<std::uint32_t>(words[y % half] >> y / half * side); }

  void operator|=(const TileBits& __restrict other) {
    for (int i = 0; i < half; ++i) words[i] |= other.words[i];
  }
  void remove(const TileBits& other) {
    for (int i = 0; i < half; ++i) words[i] &= ~other.words[i];
  }
  bool meets(const TileBits& other) const {
    std::uint64_t shared = 0;
    for (int i = 0; i < half; ++i) shared |= words[i] & other.words[i];
    return shared != 0;
  }

  void for_each_node(Point place, auto visit) const {
    for (int y = 0; y < side; ++y) {
      for (std::uint32_t left = row(y); left != 0; left &= left - 1)
        visit(place * side + Point{std::countr_zero(left), y});
    }
  }

  alignas(64) std::array<std::uint64_t, half> words;
};

// A round of the search is so many steps, which take a tile's nodes no further than half way into the next.
inline constexpr int round_steps = TileBits::half;

// Two bits for each node: 0 until the search reaches it, and then 1, 2 or 3 for rounds 0, 1, 2, and so on
// round again. Nodes within a round's steps of each other differ by at most one round, so that tells earlier
// from later. These are the labels of C. Y. Lee, "An algorithm for path connections and its applications",
// IRE Transactions on Electronic Computers 10 (1961), with a round in place of a step.
struct RoundLabels {
  static constexpr unsigned label_of(int round) { return round % 3 + 1; }

  void mark(const TileBits& nodes, int round) {
    if ((label_of(round) & 1) != 0) low |= nodes;
    if ((label_of(round) & 2) != 0) high |= nodes;
  }
  void unmark(const TileBits& nodes) {
    low.remove(nodes);
    high.remove(nodes);
  }
  bool has_any_of(const TileBits& nodes) const { return low.meets(nodes) || high.meets(nodes); }

  TileBits low;
  TileBits high;
};

// Something for a tile and the eight around it, in reading order.
template <class T>
using Around = std::array<T, 9>;

constexpr Point offset_around(int i) { return {i % 3 - 1, i / 3 - 1}; }

}  // namespace mazebench::inline algorithms
