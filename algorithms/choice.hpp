// A solver with its parameters, as a user names it.
#pragma once

#include "mazebench/algorithms/solver.hpp"

namespace mazebench {

class SolverChoice {
 public:
  // Throws InputError for an unknown name or parameter.
  SolverChoice(std::string_view spec, const std::vector<SolverInfo>& catalog);

  const SolverInfo& info() const { return *info_; }
  const std::string& canonical_spec() const { return parameters_.canonical_spec(); }

  bool supports(Moves moves) const;
  // Why the solver cannot take such a grid, or nothing if it can.
  std::optional<std::string> refusal(Moves moves, std::int64_t loops) const;

  // A parallel solver gets as many threads as the current oneTBB arena has.
  std::unique_ptr<Solver> prepare(const Grid& grid, Moves moves,
                                  std::size_t stack_limit = default_stack_limit,
                                  Probe* probe = nullptr) const;

 private:
  const SolverInfo* info_;
  Parameters parameters_;
};

}  // namespace mazebench
