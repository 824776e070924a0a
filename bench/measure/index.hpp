// A solver's index for one grid: built once, by a worker of its own, and then loaded by any number of others.
#pragma once

#include "mazebench/bench/measure/index_files.hpp"
#include "mazebench/bench/measure/supervisor.hpp"

namespace mazebench::bench {

class Index {
 public:
  // Builds it. Throws Interrupted, and std::runtime_error if there is no room for it.
  Index(const SharedProblem& problem, const Job& job);
  // Takes one that was built earlier, and holds that cost to the limits.
  Index(std::unique_ptr<IndexFiles> files, const BuildCost& cost, const Limits& limits);

  // Unless it is `ok`, there is no index, and every query has this verdict.
  const Verdict& verdict() const { return verdict_; }
  const BuildCost& cost() const { return cost_; }
  const IndexFiles& files() const { return *files_; }

  // As run_pass, with the index loaded. A solver that writes to it would learn from one run for the next, and
  // is `wrong`.
  PassResult run_pass(const SharedProblem& problem, Job job, Pass pass, const std::vector<Query>& queries);

 private:
  std::unique_ptr<IndexFiles> files_;
  Verdict verdict_;
  BuildCost cost_;
  std::uint64_t stamp_ = 0;
};

}  // namespace mazebench::bench
