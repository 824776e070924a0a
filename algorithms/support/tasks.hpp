// All the thread machinery that the parallel solvers use.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/spin_mutex.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "mazebench/algorithms/counters.hpp"
#include "mazebench/algorithms/solver.hpp"

namespace mazebench::inline algorithms {

inline int thread_count() { return tbb::this_task_arena::max_concurrency(); }

// Whether a loop of so many steps, as Probe::add_work counts them, repays the waking of other threads. A step
// takes a few nanoseconds, and a sleeping thread tens of microseconds to come.
constexpr bool is_worth_threads(std::size_t work) { return work >= 1 << 13; }

inline Probe* pointer_to(Probe& probe) { return &probe; }
inline Probe* pointer_to(NoProbe&) { return nullptr; }

// Returns action(probe), with a NoProbe in place of a null one.
auto with_probe(Probe* probe, const auto& action) {
  NoProbe none;
  return probe != nullptr ? action(*probe) : action(none);
}

template <class Action>
class AtScopeEnd {
 public:
  explicit AtScopeEnd(Action action) : action_(std::move(action)) {}
  AtScopeEnd(const AtScopeEnd&) = delete;
  AtScopeEnd& operator=(const AtScopeEnd&) = delete;
  ~AtScopeEnd() { action_(); }

 private:
  Action action_;
};

// While this thread is within a counted loop: for how long the other threads have run tasks of the outermost.
inline thread_local std::atomic<double>* helpers_seconds = nullptr;

// The probe gets the sum of the tasks' work, and the longest of their critical paths. A thread's time goes to
// the phase while it runs a task, and else to "wait".
void count_tasks(std::string_view phase, std::size_t count, Probe& probe, const auto& task) {
  const auto stopwatch = [] {
    return [began = Counters::Clock::now()] {
      return std::chrono::duration<double>(Counters::Clock::now() - began).count();
    };
  };
  std::atomic<double> if_outermost = 0;
  std::atomic<double>* const outer = helpers_seconds;
  std::atomic<double>* const helped = helpers_seconds = outer != nullptr ? outer : &if_outermost;
  const AtScopeEnd restore([outer] { helpers_seconds = outer; });
  tbb::spin_mutex mutex;
  std::uint64_t work = 0;
  std::uint64_t span = 0;
  const auto loop_seconds = stopwatch();
  const auto waiting = probe.phase("wait");
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
    std::optional<decltype(stopwatch())> helping;
    if (std::exchange(helpers_seconds, helped) == nullptr) helping.emplace(stopwatch());
    const AtScopeEnd note_help([&] {
      if (helping) *std::exchange(helpers_seconds, nullptr) += (*helping)();
    });
    Probe own{.observer = probe.observer, .counters = probe.counters};
    const auto timer = own.phase(phase);
    task(i, own);
    probe.count("expanded", own.expanded);
    const tbb::spin_mutex::scoped_lock lock(mutex);
    work += own.work;
    span = std::max(span, own.span);
  });
  probe.work += work;
  probe.span += span;
  if (outer == nullptr && probe.counters != nullptr) {
    const double idle = (thread_count() - 1) * loop_seconds() - if_outermost;
    probe.counters->add(Counters::Kind::seconds, "wait", std::max(0.0, idle));
  }
}

// Calls task(i, probe) for each i below count: side by side if `worth_threads`, else in turn.
template <class AnyProbe, class Action>
void for_each_task(std::string_view phase, std::size_t count, bool worth_threads, AnyProbe& probe,
                   const Action& task) {
  if (!worth_threads || count == 1 || (!AnyProbe::counts && thread_count() == 1)) {
    for (std::size_t i = 0; i < count; ++i) task(i, probe);
  } else if constexpr (AnyProbe::counts) {
    count_tasks(phase, count, probe, task);
  } else {
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) { task(i, probe); });
  }
}

// Calls task(begin, end, probe) for consecutive pieces of at most `piece` items.
template <class Index, class AnyProbe, class Action>
void for_each_piece(std::string_view phase, Index count, Index piece, bool worth_threads, AnyProbe& probe,
                    const Action& task) {
  for_each_task(phase, (count + piece - 1) / piece, worth_threads, probe, [&](std::size_t i, auto& own) {
    const Index begin = static_cast<Index>(i) * piece;
    task(begin, std::min(count, begin + piece), own);
  });
}

}  // namespace mazebench::inline algorithms
