// Follows the processor time of a solver's whole process tree, in the timed stages and between them.
#pragma once

#include <chrono>
#include <vector>

namespace mazebench::bench {

// Processor time that a case's threads and wall time do not account for. Each is 0 unless it is well above
// noise.
struct ExtraProcessorTime {
  double beyond_threads_s = 0;
  double between_stages_s = 0;
};

class ProcessorWatch {
 public:
  // Make it on the solver's thread, once the harness has started all the case's threads.
  // For an outside program, this thread only waits and reads, so its time is left out.
  explicit ProcessorWatch(int threads, bool counts_own_time = true);

  void run_begins();
  void stage_begins();
  // Returns the stage's processor time.
  double stage_ended(double wall_s);
  // If the solver has threads or processes of its own, waits a moment to see whether they work on.
  void watch_after_last_stage();

  // The mean over the runs.
  ExtraProcessorTime extra() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Reading {
    Clock::time_point at;
    double own_s;     // the calling thread
    double others_s;  // all other threads and processes
  };
  // What has passed since the last call.
  struct Interval {
    double wall_s;
    double own_s;
    double others_s;
  };
  Interval lap();

  int threads_;
  bool counts_own_time_;
  int harness_threads_;
  // How long a thread pool spins for more work before it sleeps.
  double spin_s_;
  std::vector<int> other_threads_;
  Reading last_{};
  bool is_first_stage_ = true;
  int runs_ = 0;
  double stages_ = 0;
  double wall_in_stages_s_ = 0;
  double cpu_in_stages_s_ = 0;
  double cpu_between_stages_s_ = 0;
};

}  // namespace mazebench::bench
