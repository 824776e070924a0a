// A built-in solver with a grid of its own, for any number of threads. They take turns.
#pragma once

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/verify/tasks.hpp"

namespace mazebench {

struct Found {
  Path path;  // with x and y swapped, so that it reads as rows and columns
  bench::Answer answer;
};

class PreparedSolver {
 public:
  // 0 threads are all. Throws InputError.
  PreparedSolver(Grid grid, const CellCosts& costs, StepCostRule step_cost, std::string_view spec,
                 Moves moves, int threads);

  const Grid& grid() const { return grid_; }
  // The cells must be open. Each answer is checked: a path step by step, and a field cell by cell.
  Found search(Query query);
  Found nearest(Point start, const std::vector<Point>& goals);
  DistanceField distances(const std::vector<Point>& sources);

 private:
  void on_its_threads(const auto& action);
  void ask(TaskKind task, const auto& question);
  void require_right(const bench::Checked& checked) const;
  Found checked(Point start, std::span<const Point> goals, Path path) const;

  Grid grid_;
  GridProblem problem_;
  SolverChoice choice_;
  int threads_;
  std::mutex mutex_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace mazebench
