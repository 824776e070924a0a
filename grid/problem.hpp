// A problem: the ground, what a step on it costs, and what is asked.
#pragma once

#include <numbers>

#include "mazebench/grid/grid.hpp"

namespace mazebench {

// A step costs its length times this.
enum class StepCostRule : std::uint8_t {
  enter,  // the cost of the cell that it enters
  mean,   // the mean of its two cells, or for an octile diagonal of the four that it touches
};

enum class TaskKind : std::uint8_t {
  path,     // from the start to the goal
  nearest,  // from the start to the nearest of several goals
  field,    // the distance from the start to every cell
};

std::string_view to_string(StepCostRule rule);
std::string_view to_string(TaskKind task);
StepCostRule parse_step_cost(std::string_view text);
TaskKind parse_task(std::string_view text);

// A distance for each cell, row by row. It is infinite on walls, and where no path leads.
using DistanceField = std::vector<double>;

struct GridProblem {
  const Grid& grid;
  Moves moves = Moves::four;
  CellCosts costs{};
  StepCostRule step_cost = StepCostRule::enter;
  TaskKind task = TaskKind::path;
  std::vector<Point> goals{};  // of `nearest`

  // Of a step that the grid allows.
  double cost_of(Point from, Point step) const {
    const Point to = from + step;
    const bool is_long = step.x != 0 && step.y != 0 && rules_of(moves).is_euclidean;
    const double length = is_long ? std::numbers::sqrt2 : 1;
    switch (step_cost) {
      case StepCostRule::enter:
        break;
      case StepCostRule::mean: {
        const double ends = costs.at(from) + costs.at(to);
        return is_long ? length / 4 * (ends + costs.at({from.x, to.y}) + costs.at({to.x, from.y})) : ends / 2;
      }
    }
    return length * costs.at(to);
  }
};

// As Grid::hash, and equal to it if there are no costs.
std::string terrain_hash(const Grid& grid, const CellCosts& costs);

}  // namespace mazebench
