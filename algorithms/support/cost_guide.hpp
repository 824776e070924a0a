// The guide of a best-first search with costs: the distance over open ground, as if all of it had the least
// cost. Its Costs are the bits of doubles.
#pragma once

#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/calendar_queue.hpp"
#include "mazebench/algorithms/support/step_units.hpp"
#include "mazebench/common/pages.hpp"

namespace mazebench::inline algorithms {

class CostGuide {
 public:
  using Queue = CalendarQueue;
  // A compiler may round one formula differently in two places.
  static constexpr Cost priority_slack = 4;

  // The estimate counts `weight` times. With 0 this is Dijkstra's search.
  CostGuide(const Setup& setup, double weight, bool reopens = false)
      : keeps_closed(!reopens),
        costs_(setup.costs),
        units_(setup.problem()),
        estimate_factor_(weight * costs_.least()) {}

  Cost after_step(Cost cost, Point from, int direction) const {
    return std::bit_cast<Cost>(std::bit_cast<double>(cost) +
                               units_.of_step(costs_, from, all_steps[direction]));
  }

  Cost priority(Cost cost, Point apart) const {
    return std::bit_cast<Cost>(std::bit_cast<double>(cost) +
                               estimate_factor_ * units_.over_open_ground(apart));
  }

  void prefetch(Point cell) const {
    if (costs_.are_whole()) {
      prefetch_line(costs_.whole_row(cell.y) + cell.x);
    } else {
      prefetch_line(costs_.real_row(cell.y) + cell.x);
    }
  }

  double length(Cost cost) const { return std::bit_cast<double>(cost) / units_.unit; }

  // It is not known.
  static std::size_t most_steps(Cost) { return 0; }

  Queue make_queue(const Grid&) const {
    const double longest_step = units_.over_open_ground({1, units_.has_diagonals ? 1 : 0});
    return {costs_.least() * units_.unit, (costs_.greatest() + estimate_factor_) * longest_step};
  }

  bool keeps_closed;

 protected:
  CellCosts costs_;
  StepUnits units_;
  double estimate_factor_;
};

}  // namespace mazebench::inline algorithms
