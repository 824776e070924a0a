// A built-in solver with a grid of its own, for any number of threads. They take turns.
#pragma once

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/verify/tasks.hpp"

namespace mazebench {

struct Found {
  Path path;  // with x and y swapped, so that it reads as rows and columns
  bench::Answer answer;
};

// What a search tells of its own work.
struct Explanation {
  std::vector<std::pair<std::string, double>> counts;
  Path explored;  // with x and y swapped too
};

class PreparedSolver {
 public:
  // 0 threads are all. Throws InputError.
  PreparedSolver(Grid grid, const CellCosts& costs, StepCostRule step_cost, std::string_view spec,
                 Moves moves, int threads);

  const Grid& grid() const { return grid_; }
  // The cells must be open. Each answer is checked: a path step by step, and a field cell by cell.
  // The task `path` has one goal.
  Found search(TaskKind task, Point start, const std::vector<Point>& goals, Explanation* or_null);
  DistanceField distances(const std::vector<Point>& sources);

  // For the answers of a solver in Python, whose path may be `bound` times as long as the shortest. The turns
  // have x and y swapped. Both throw InputError with the fault.
  Found judge(Point start, const std::vector<Point>& goals, std::span<const Point> turns, double bound) const;
  void judge(const std::vector<Point>& sources, const DistanceField& field) const;

 private:
  void on_its_threads(const auto& action);
  void ask(TaskKind task, const auto& question);
  void require_right(const bench::Checked& checked) const;

  Grid grid_;
  GridProblem problem_;
  SolverChoice choice_;
  int threads_;
  std::mutex mutex_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace mazebench
