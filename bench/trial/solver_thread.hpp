// The threads that a solver runs on. The harness owns them, so that it can size, watch and warm them.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace mazebench::bench {

struct ThreadStacks {
  std::span<char> caller;
  std::vector<std::span<char>> helpers;
};

struct StackSizes {
  // Under a limit on reserved memory, these are less than was asked for.
  StackSizes(std::size_t stack_limit, int threads);

  std::size_t caller;
  std::size_t helper;           // each of oneTBB's threads
  std::string_view lowered_by;  // the name of that limit
};

// Brings all threads of the current arena to life, each on a processor of its own. oneTBB starts them on
// demand, and lets idle ones sleep.
void wake_threads();

// Runs the action on stacks of those sizes, in a oneTBB arena of `threads` started threads,
// with OpenMP set to as many. They are pinned to the processors, if any are given.
// Exceptions come through. If one of the threads overflows its stack, a signal handler calls `on_overflow`,
// which must end the process.
void run_on_solver_thread(int threads, std::size_t stack_limit, void (*on_overflow)(),
                          const std::function<void(const ThreadStacks&)>& action,
                          const std::vector<int>& processors = {});

}  // namespace mazebench::bench
