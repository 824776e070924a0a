// What the passes found of one contestant on one instance, and when its untimed run must be made again.
#pragma once

#include "mazebench/bench/measure/supervisor.hpp"

namespace mazebench::bench {

struct Findings {
  std::vector<Outcome> outcomes;  // by the query's place in the instance
  CaseFigures figures;
  int repetition = 0;
};

// Every repetition has an untimed run of its own, until two on one thread have shown that the solver always
// does the same.
class UntimedRuns {
 public:
  // `count` completes the findings that it is given. They are the latest, if those hold for this repetition
  // too.
  std::shared_ptr<const Findings> for_case(const Findings& timed, int threads,
                                           const std::function<void(Findings&)>& count);

  int cases() const { return cases_; }

 private:
  std::shared_ptr<Findings> latest_;
  int cases_ = 0;
  bool have_differed_ = false;
};

}  // namespace mazebench::bench
