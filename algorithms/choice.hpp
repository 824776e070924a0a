// A solver with its parameters, as a user names it.
#pragma once

#include "mazebench/algorithms/solver.hpp"

namespace mazebench::inline algorithms {

// What a problem asks of a solver's declarations.
struct Needs {
  static Needs of(const GridProblem& problem) {
    return {problem.moves, problem.task, !problem.costs.empty()};
  }

  Moves moves;
  TaskKind task = TaskKind::path;
  bool costs = false;
};

// Why the solver cannot take such a problem on a grid with so many loops, or nothing if it can.
std::optional<std::string> refusal_of(const SolverInfo& solver, Needs needs, std::int64_t loops = 0);

// Not if it is a user's solver that has taken the name of one of ours.
bool is_builtin(const SolverInfo& solver);

class SolverChoice {
 public:
  // Throws InputError for an unknown name or parameter, or a bound below 1.
  SolverChoice(std::string_view spec, const std::vector<SolverInfo>& catalog);

  const SolverInfo& info() const { return *info_; }
  const std::string& canonical_spec() const { return parameters_.canonical_spec(); }

  // No path may be longer than so many times the shortest. Infinite if the solver promises nothing.
  double bound(Moves moves) const;

  // What its `build` and `prepare` take. A parallel solver gets as many threads as the current oneTBB arena
  // has.
  Setup setup(const GridProblem& problem, std::size_t stack_limit = default_stack_limit) const;

  // Prepares it in this process, after building its index if it has one.
  std::unique_ptr<Solver> prepare(const GridProblem& problem, std::size_t stack_limit = default_stack_limit,
                                  Probe* probe = nullptr) const;

 private:
  const SolverInfo* info_;
  Parameters parameters_;
};

}  // namespace mazebench::inline algorithms
