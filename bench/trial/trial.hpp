// A trial: prepare a solver, ask it queries, and check each reply. Every command that uses a solver does so
// here.
#pragma once

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/trial/status.hpp"
#include "mazebench/bench/verify/tasks.hpp"

namespace mazebench::bench {

using Preparation = std::function<std::unique_ptr<Solver>(const Setup&)>;
using Launch = std::function<Preparation(const Setup&)>;

struct Trial {
  const GridProblem& problem;
  const SolverChoice& solver;
  std::span<const Query> queries;
  std::size_t stack_limit = default_stack_limit;
  // If it is set, the preparation and each search count into a copy of it.
  std::optional<Probe> probe{};
  // Where the solver's index is, if it has one.
  std::filesystem::path index{};
  // If it is set, it starts the solver outside the clock, and returns what stands in for its `prepare`.
  Launch launch{};
};

// In the order in which they come. A trial has a search for each query.
enum class Stage : std::uint8_t { starting, building, launch, preparation, search, teardown };

struct Search {
  SolverReply reply{};
  Checked checked{};
  double seconds = 0;
  Probe counts{};
};

// Hears of a trial's progress. None of these calls is timed.
class TrialObserver {
 public:
  virtual ~TrialObserver() = default;
  virtual void stage_begins(Stage) {}
  virtual void stage_ended(Stage, double /*seconds*/) {}
  virtual void preparation_counted(Probe&) {}
  // The reply is checked, but whether it is short enough is for a Judge.
  virtual void searched(Search&) {}
};

// Runs in the calling thread and its oneTBB arena. It ends at the first exception from the solver. The
// verdict then belongs to the stage that began last; `skipped` means that the solver declined the grid or a
// query.
Verdict run_trial(const Trial& trial, TrialObserver& observer);

// Builds the solver's index, in the same way. That comes before the trials that load it.
Verdict run_building(const Trial& trial, TrialObserver& observer);

}  // namespace mazebench::bench
