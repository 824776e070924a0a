// All the thread machinery that the parallel solvers use.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/spin_mutex.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "mazebench/algorithms/solver.hpp"

namespace mazebench::inline algorithms {

inline int thread_count() { return tbb::this_task_arena::max_concurrency(); }

// Returns action(probe), with a NoProbe in place of a null one.
auto with_probe(Probe* probe, const auto& action) {
  NoProbe none;
  return probe != nullptr ? action(*probe) : action(none);
}

// Calls task(i, probe) for each i below count: side by side if `worth_threads`, else in turn. A counting
// probe gets the sum of the tasks' work, and the longest of their critical paths.
template <class AnyProbe, class Action>
void for_each_task(std::size_t count, bool worth_threads, AnyProbe& probe, const Action& task) {
  if (!worth_threads || count == 1 || (!AnyProbe::counts && thread_count() == 1)) {
    for (std::size_t i = 0; i < count; ++i) task(i, probe);
  } else if constexpr (!AnyProbe::counts) {
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) { task(i, probe); });
  } else {
    tbb::spin_mutex mutex;
    const std::uint64_t span_before = probe.span;
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
      Probe own{.observer = probe.observer, .counters = probe.counters};
      task(i, own);
      const tbb::spin_mutex::scoped_lock lock(mutex);
      probe.expanded += own.expanded;
      probe.work += own.work;
      probe.span = std::max(probe.span, span_before + own.span);
    });
  }
}

// Calls task(begin, end, probe) for consecutive pieces of at most `piece` items.
template <class Index, class AnyProbe, class Action>
void for_each_piece(Index count, Index piece, bool worth_threads, AnyProbe& probe, const Action& task) {
  for_each_task((count + piece - 1) / piece, worth_threads, probe, [&](std::size_t i, auto& own) {
    const Index begin = static_cast<Index>(i) * piece;
    task(begin, std::min(count, begin + piece), own);
  });
}

}  // namespace mazebench::inline algorithms
