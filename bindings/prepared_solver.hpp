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
  PreparedSolver(Grid grid, std::string_view spec, Moves moves, int threads);

  const Grid& grid() const { return grid_; }
  // Both ends must be open. The path is checked step by step.
  Found search(Query query);

 private:
  void on_its_threads(const auto& action);

  Grid grid_;
  Moves moves_;
  SolverChoice choice_;
  int threads_;
  std::mutex mutex_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace mazebench
