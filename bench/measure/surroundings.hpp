// What the world does to a worker, as opposed to what its solver does.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace mazebench::bench {

// Notices that this process has stood still: it was stopped or frozen, or the machine slept.
class PauseWatch {
 public:
  PauseWatch();

  // Since the last call. A signal tells of any stop; other pauses must last this long.
  bool has_paused(double least_seconds);

 private:
  int continuations_;
  double idle_s_;
};

// From here on, the kernel would rather kill this process for memory than the harness.
void offer_to_memory_killer();

// The signals with which people, schedulers and the kernel end a process.
bool is_kill_signal(int signal);

// Whether the kernel has killed a process for lack of memory since the last call.
bool has_killed_for_memory();
// How often a processor quota has made this process's group wait.
std::uint64_t throttlings();

// Says so if a limit on reserved memory leaves a solver less stack than was asked for.
void warn_of_lowered_stacks(std::int64_t stack_limit, int threads);

// No try went undisturbed, so there is nothing true to record.
struct KeptPausing : std::runtime_error {
  using runtime_error::runtime_error;
};

}  // namespace mazebench::bench
