// A solver's own memory peaks, in a process that has done nothing else.
//
// There are two accounts. The hooks on malloc and mmap are exact, but see only what goes through them. The
// kernel sees everything, but coarsely. The total is the hooks' figure unless the kernel's is clearly larger.
#pragma once

#include <cstdint>
#include <optional>

#include "mazebench/bench/measure/allocation_hooks.hpp"
#include "mazebench/bench/trial/solver_thread.hpp"

namespace mazebench::bench {

struct MemoryPeaks {
  std::int64_t total = 0;
  std::optional<std::int64_t> heap;
  std::optional<std::int64_t> stack;
  std::optional<std::int64_t> anonymous;
  std::optional<std::int64_t> startup{};  // of an outside program, once it has greeted
};

class MemoryMeter {
 public:
  // Call before any thread starts.
  static void prepare_process();

  // Counts from here on. Call it on the solver's thread. The solver and the harness read `input_bytes` that
  // are already in memory: the grid and the queries.
  MemoryMeter(const ThreadStacks& stacks, std::int64_t input_bytes, Precision precision);

  // The peak so far of the parts that are quick to read. The other threads' stacks are not among them.
  std::int64_t heap_and_stack() const;
  // Call it last, since it allocates. `children_bytes` is the most that child processes were seen to hold.
  MemoryPeaks finish(std::int64_t children_bytes) const;

 private:
  // What the kernel counts, in bytes.
  struct Resident {
    std::int64_t peak;
    std::int64_t anonymous;
    std::int64_t mapped;  // files and shared memory
  };
  static Resident read_resident();

  std::int64_t helper_stack_bytes() const;
  std::int64_t global_bytes() const;
  MemoryPeaks hooked_peaks() const;
  std::int64_t reused_bytes(const Resident& now) const;

  const ThreadStacks& stacks_;
  std::int64_t input_bytes_;
  const char* top_;
  std::vector<std::span<char>> globals_;
  std::int64_t helper_baseline_ = 0;
  std::int64_t global_baseline_ = 0;
  bool has_own_peak_ = false;
  Resident baseline_{};
};

}  // namespace mazebench::bench
