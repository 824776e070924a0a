// A problem on its way from the harness to any number of workers.
#pragma once

#include "mazebench/bench/system/descriptor.hpp"
#include "mazebench/grid/problem.hpp"

namespace mazebench::bench {

// It lives in memory, and goes with the process.
class SharedProblem {
 public:
  explicit SharedProblem(const GridProblem& problem);

  const std::string& terrain_hash() const { return hash_; }
  int descriptor() const { return memory_.get(); }

 private:
  std::string hash_;
  Descriptor memory_;
};

// A worker's own copy. The problem refers to `grid`, which this fills.
GridProblem receive_problem(int descriptor, Grid& grid);

// At most what that copy takes.
std::int64_t bytes_of(const GridProblem& problem);

}  // namespace mazebench::bench
