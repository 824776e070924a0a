// The costs of steps, in units in which whole costs give whole numbers. Equal lengths then tie exactly.
#pragma once

#include <algorithm>

#include "mazebench/algorithms/support/costs.hpp"
#include "mazebench/grid/problem.hpp"

namespace mazebench::inline algorithms {

struct StepUnits {
  // 47321/33461 is sqrt 2 to 2 parts in 10^10, and it leaves room for a tile's labels in 32 bits.
  static constexpr double root_denominator = 33'461;
  static constexpr double root_numerator = 47'321;

  explicit StepUnits(const GridProblem& problem)
      : takes_mean(problem.step_cost == StepCostRule::mean && !problem.costs.empty()),
        is_euclidean(rules_of(problem.moves).is_euclidean),
        has_diagonals(rules_of(problem.moves).has_diagonals) {
    if (is_euclidean) {
      straight = problem.costs.are_whole() ? root_denominator : 1;
      diagonal = problem.costs.are_whole() ? root_numerator : std::numbers::sqrt2;
      if (takes_mean) straight *= 2;
    }
    unit = takes_mean ? 2 * straight : straight;
  }

  // Of a step that the grid allows.
  double of_step(const CellCosts& costs, Point from, Point step) const {
    const Point to = from + step;
    const bool is_diagonal = step.x != 0 && step.y != 0;
    double sum = costs.at(to);
    if (takes_mean) sum += costs.at(from);
    if (takes_mean && is_diagonal && is_euclidean) sum += costs.at({from.x, to.y}) + costs.at({to.x, from.y});
    return sum * (is_diagonal ? diagonal : straight);
  }

  // Of covering `apart` where every cell costs 1.
  double over_open_ground(Point apart) const {
    const auto [shorter, longer] = std::minmax({std::abs(apart.x), std::abs(apart.y)});
    const double across = !has_diagonals               ? 2 * unit
                          : is_euclidean && takes_mean ? 4 * diagonal
                          : is_euclidean               ? diagonal
                                                       : unit;
    return (longer - shorter) * unit + shorter * across;
  }

  bool takes_mean;
  bool is_euclidean;
  bool has_diagonals;
  // A step weighs so much times the sum of the costs that it pays for.
  double straight = 1;
  double diagonal = 1;
  double unit = 1;  // a length of 1
};

}  // namespace mazebench::inline algorithms
