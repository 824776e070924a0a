// A built-in solver that another one falls back on. It is prepared by the first query that needs it.
#pragma once

#include "mazebench/algorithms/choice.hpp"

namespace mazebench::inline algorithms {

class LazySolver {
 public:
  LazySolver(std::string_view name, const Grid& grid, Moves moves)
      : name_(name), grid_(grid), moves_(moves) {}

  template <class AnyProbe>
  Path search(Query query, AnyProbe& probe) {
    if constexpr (AnyProbe::counts) {
      Solver& solver = prepared(&probe);
      const Probe before = probe;
      Path path = solver.search(query, probe);
      // A serial solver counts no work, and all its expansions are on the critical path.
      if (probe.work == before.work) probe.add_work(probe.expanded - before.expanded);
      return path;
    }
    return prepared(nullptr).search(query);
  }

 private:
  Solver& prepared(Probe* probe) {
    if (!solver_)
      solver_ = SolverChoice(name_, builtin_solvers()).prepare({grid_, moves_}, default_stack_limit, probe);
    return *solver_;
  }

  std::string_view name_;
  const Grid& grid_;
  Moves moves_;
  std::unique_ptr<Solver> solver_;
};

// The solver that does best without any structure to build on.
inline LazySolver general_solver(const Grid& grid, Moves moves) {
  return {moves == Moves::octile ? "jps" : "parallel-frontier", grid, moves};
}

}  // namespace mazebench::inline algorithms
