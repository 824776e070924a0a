// Where a search may end. The three kinds answer the same questions, so one loop serves every task.
#pragma once

#include <algorithm>
#include <bitset>

#include "mazebench/algorithms/support/costs.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench::inline algorithms {

struct OneGoal {
  bool contains(Point cell) const { return cell == goal; }
  // The offset from the cell that an estimate may count on.
  Point apart(Point cell, const auto& /*moves_or_estimate*/) const { return goal - cell; }

  Point goal;
};

// For a field.
struct NoGoal {
  bool contains(Point) const { return false; }
  Point apart(Point, const auto&) const { return {}; }
};

class GoalSet {
 public:
  explicit GoalSet(std::vector<Point> goals) : goals_(std::move(goals)) {
    std::sort(goals_.begin(), goals_.end(), reads_before);
    for (const Point goal : goals_) {
      filter_.set(place_in_filter(goal));
      bounds_.add(goal);
    }
  }

  bool contains(Point cell) const {
    return filter_[place_in_filter(cell)] &&
           std::binary_search(goals_.begin(), goals_.end(), cell, reads_before);
  }

  // To the nearest goal over open ground, or if there are many, to the box round them.
  Point apart(Point cell, Moves moves) const {
    return apart(cell, [moves](Point offset) { return open_ground_cost(offset, diagonal_cost(moves)); });
  }

  Point apart(Point cell, const std::invocable<Point> auto& estimate) const {
    if (goals_.size() > most_goals_measured) {
      return Point{std::clamp(cell.x, bounds_.first.x, bounds_.last.x),
                   std::clamp(cell.y, bounds_.first.y, bounds_.last.y)} -
             cell;
    }
    Point nearest;
    Cost least = ~Cost{0};
    for (const Point goal : goals_) {
      const Cost cost = estimate(goal - cell);
      nearest = cost < least ? goal - cell : nearest;
      least = std::min(least, cost);
    }
    return nearest;
  }

 private:
  static constexpr std::size_t most_goals_measured = 32;
  static constexpr unsigned filter_side = 128;

  static std::size_t place_in_filter(Point cell) {
    return cell.y % filter_side * filter_side + cell.x % filter_side;
  }

  std::vector<Point> goals_;
  // The goals, wrapped onto a small square. It spares most cells the binary search.
  std::bitset<std::size_t{filter_side} * filter_side> filter_;
  Box bounds_;
};

}  // namespace mazebench::inline algorithms
