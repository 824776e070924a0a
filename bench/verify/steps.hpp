// The rules of a step, spelt out again, so that a mistake in those that solvers use would show.
#pragma once

#include <cstdlib>

#include "mazebench/bench/verify/answer.hpp"

namespace mazebench::bench {

// Null if the step is legal.
inline const char* step_fault(const Grid& grid, Moves moves, Point from, Point to) {
  if (!grid.contains(to)) return "leaves the grid";
  if (!grid.is_open(to)) return "enters a wall";
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  if (across + down == 0) return "stays in place";
  if (across > 1 || down > 1) return "jumps";
  if (across + down == 1) return nullptr;
  switch (moves) {
    case Moves::four:
      break;
    case Moves::eight:
      return nullptr;
    case Moves::octile:
      return grid.is_open({from.x, to.y}) && grid.is_open({to.x, from.y}) ? nullptr : "cuts a corner";
  }
  return "is diagonal";
}

// Whether a diagonal is longer than a straight step, and needs more than an open cell at its end.
inline bool has_true_diagonals(Moves moves) {
  switch (moves) {
    case Moves::four:
    case Moves::eight:
      break;
    case Moves::octile:
      return true;
  }
  return false;
}

// Of a legal step.
inline Length length_of_step(const GridProblem& problem, Point from, Point to) {
  const CellCosts& costs = problem.costs;
  const bool is_root_two = has_true_diagonals(problem.moves) && from.x != to.x && from.y != to.y;
  double cost = costs.at(to);
  switch (problem.step_cost) {
    case StepCostRule::enter:
      break;
    case StepCostRule::mean:
      cost = (cost + costs.at(from)) / 2;
      if (is_root_two) cost = (cost + (costs.at({from.x, to.y}) + costs.at({to.x, from.y})) / 2) / 2;
  }
  return is_root_two ? Length{0, cost} : Length{cost, 0};
}

}  // namespace mazebench::bench
