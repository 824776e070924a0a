// A solver's own memory peaks, in a process that has done nothing else.
#pragma once

#include <cstdint>
#include <optional>

#include "mazebench/bench/measure/solver_thread.hpp"

namespace mazebench {

struct MemoryPeaks {
  std::optional<std::int64_t> heap;
  std::int64_t stack = 0;
  std::optional<std::int64_t> resident;
};

class MemoryMeter {
 public:
  // Call before any thread starts.
  static void prepare_process();

  // Counts from here on. Call it on the solver's thread.
  explicit MemoryMeter(const ThreadStacks& stacks);

  MemoryPeaks peaks() const;

 private:
  std::int64_t helper_stack_bytes() const;

  const ThreadStacks& stacks_;
  const char* top_;
  std::int64_t helper_baseline_;
  std::optional<std::int64_t> resident_baseline_;
};

// The memory that a process has in use and no file backs, or 0 if it is gone.
std::int64_t anonymous_bytes(int process);

}  // namespace mazebench
