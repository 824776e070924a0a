// A built-in solver that another one falls back on. It is prepared by the first query that needs it.
#pragma once

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/algorithms/support/tasks.hpp"

namespace mazebench::inline algorithms {

class LazySolver {
 public:
  LazySolver(std::string_view name, GridProblem problem) : name_(name), problem_(std::move(problem)) {}

  Path search(Query query, auto& probe) {
    return ask(pointer_to(probe), [&](Solver& solver, Probe* own) {
      return own != nullptr ? solver.search(query, *own) : solver.search(query);
    });
  }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    return ask(pointer_to(probe),
               [&](Solver& solver, Probe* own) { return solver.nearest(start, goals, own); });
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    return ask(pointer_to(probe), [&](Solver& solver, Probe* own) { return solver.distances(sources, own); });
  }

 private:
  template <class Question>
  std::invoke_result_t<Question, Solver&, Probe*> ask(Probe* probe, Question question) {
    if (!solver_)
      solver_ = SolverChoice(name_, builtin_solvers()).prepare(problem_, default_stack_limit, probe);
    if (probe == nullptr) return question(*solver_, nullptr);
    const Probe before = *probe;
    auto answer = question(*solver_, probe);
    // A serial solver counts no work, and all its expansions are on the critical path.
    if (probe->work == before.work) probe->add_work(probe->expanded - before.expanded);
    return answer;
  }

  std::string_view name_;
  GridProblem problem_;
  std::unique_ptr<Solver> solver_;
};

// The solver that does best without any structure to build on.
inline LazySolver general_solver(const Grid& grid, Moves moves) {
  return {rules_of(moves).is_euclidean ? "jps" : "parallel-frontier", {grid, moves}};
}

}  // namespace mazebench::inline algorithms
