// Seeded grids and queries that bring out the usual faults of a solver.
#pragma once

#include "mazebench/grid/problem.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::bench {

// One preparation, and the queries that are put to it in turn.
struct Exercise {
  Grid grid;
  std::vector<Query> queries;
  CellCosts costs{};
  StepCostRule step_cost = StepCostRule::enter;
  TaskKind task = TaskKind::path;
  std::vector<Point> goals{};

  GridProblem problem(Moves moves) const { return {grid, moves, costs, step_cost, task, goals}; }
};

// Random ends, also in different regions; the first and last open cells; and a start that is its own goal.
// A grid without open cells gets no queries.
Exercise make_exercise(Grid grid, int random_queries, Random& random);

// Small ones first: tiny grids, single rows and columns, sides around 8 and 64, grids without a border,
// every generator's mazes at each offset, and a path of over 65,535 steps.
std::vector<Exercise> conformance_exercises(std::uint64_t seed);

// Half of those grids, for another task or with costs. The costs are in turn small, huge, of two far levels,
// and fractions over twelve orders of magnitude, under both rules for a step. For a task other than `path`,
// some grids still have none.
std::vector<Exercise> conformance_exercises(std::uint64_t seed, TaskKind task, bool with_costs);

// A maze with wide frontiers and many ways, about so many cells a side, with its generator. Each query is
// asked several times in a row.
std::pair<std::string, Exercise> stress_exercise(int side, TaskKind task, bool with_costs, Random& random);

}  // namespace mazebench::bench
