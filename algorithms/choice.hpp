// A solver with its parameters, as a user names it.
#pragma once

#include "mazebench/algorithms/solver.hpp"

namespace mazebench::inline algorithms {

bool supports(const SolverInfo& solver, Moves moves);
// Why the solver cannot take such a grid, or nothing if it can.
std::optional<std::string> refusal_of(const SolverInfo& solver, Moves moves, std::int64_t loops);

class SolverChoice {
 public:
  // Throws InputError for an unknown name or parameter, or a bound below 1.
  SolverChoice(std::string_view spec, const std::vector<SolverInfo>& catalog);

  const SolverInfo& info() const { return *info_; }
  const std::string& canonical_spec() const { return parameters_.canonical_spec(); }

  // No path may be longer than so many times the shortest. Infinite if the solver promises nothing.
  double bound() const { return bound_; }

  std::optional<std::string> refusal(Moves moves, std::int64_t loops) const {
    return refusal_of(*info_, moves, loops);
  }

  // What its `build` and `prepare` take. A parallel solver gets as many threads as the current oneTBB arena
  // has.
  Setup setup(const Grid& grid, Moves moves, std::size_t stack_limit = default_stack_limit) const;

  // Prepares it in this process, after building its index if it has one.
  std::unique_ptr<Solver> prepare(const Grid& grid, Moves moves,
                                  std::size_t stack_limit = default_stack_limit,
                                  Probe* probe = nullptr) const;

 private:
  const SolverInfo* info_;
  Parameters parameters_;
  double bound_;
};

}  // namespace mazebench::inline algorithms
