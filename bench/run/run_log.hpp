// The warnings that a run gives as it goes.
#pragma once

#include <set>

#include "mazebench/bench/run/study.hpp"
#include "mazebench/bench/store/record.hpp"

namespace mazebench::bench {

// Where --pin puts the threads.
void log_placement(const Study& study);

// What in the build, the environment or the sweep will spoil or change the measurements.
void warn_of_setup(const Study& study);

void warn_of_disturbed_cases(const Record& record);

// For a run that repeats an earlier one.
void warn_of_changed_grid(const Study& study, const Instance& instance, const std::string& hash);

// Logs a solver's first fault of each kind in each family, and the first case that is much of a pipe's.
class FaultLog {
 public:
  // A case's rows must come one after another.
  void note(const Row& row);

 private:
  struct CaseSoFar {
    std::int64_t rows = 0;
    double pipe_s = 0;
    double search_s = 0;
  };

  std::set<std::array<std::string, 4>> logged_;
  CaseSoFar case_;
};

}  // namespace mazebench::bench
