// Path costs as integers, so that equal costs tie exactly, whatever the order of their steps.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "mazebench/grid/grid.hpp"

namespace mazebench::inline algorithms {

using Cost = std::uint64_t;

// Their ratio is a convergent of sqrt 2. It orders two paths as the true costs do unless their numbers of
// diagonals differ by over a billion, and the longest possible path still fits 64 bits.
inline constexpr Cost straight_cost = 1'311'738'121;
inline constexpr Cost octile_diagonal_cost = 1'855'077'841;

// What it costs to advance by one in both x and y.
constexpr Cost diagonal_cost(Moves moves) {
  if (rules_of(moves).is_euclidean) return octile_diagonal_cost;
  return rules_of(moves).has_diagonals ? straight_cost : 2 * straight_cost;
}

// Calls the action with the moves as a compile-time constant.
auto with_moves(Moves moves, auto action) {
  switch (moves) {
    case Moves::four:
      break;
    case Moves::eight:
      return action(std::integral_constant<Moves, Moves::eight>{});
    case Moves::octile:
      return action(std::integral_constant<Moves, Moves::octile>{});
  }
  return action(std::integral_constant<Moves, Moves::four>{});
}

constexpr Point sign_of(Point p) { return {int{p.x > 0} - int{p.x < 0}, int{p.y > 0} - int{p.y < 0}}; }
inline int manhattan(Point apart) { return std::abs(apart.x) + std::abs(apart.y); }

// The cost of covering `apart` with no walls in the way.
constexpr Cost open_ground_cost(Point apart, Cost diagonal) {
  const int x = apart.x < 0 ? -apart.x : apart.x;
  const int y = apart.y < 0 ? -apart.y : apart.y;
  return std::max(x, y) * straight_cost + std::min(x, y) * (diagonal - straight_cost);
}

}  // namespace mazebench::inline algorithms
