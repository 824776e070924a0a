// Returns shortest paths and fields by A* on a relaxed priority queue. There are a few heaps for each thread,
// each with a lock. A push goes to a random heap, and a pop takes the better top of two random ones, which is
// nearly always among the best of all. A cell that is expanded too early is expanded again.
//
// A thread sticks to its two heaps for several expansions, so that they stay in its cache.
//
// H. Rihani, P. Sanders and R. Dementiev, "MultiQueues: simple relaxed concurrent priority queues", SPAA
// 2015; M. Williams, P. Sanders and R. Dementiev, "Engineering MultiQueues", ESA 2021.
#include "mazebench/algorithms/rivals/labels.hpp"
#include "mazebench/algorithms/support/busy_wait.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::solvers {
namespace {

struct alignas(64) LockedHeap {
  // It can be read without the lock.
  Cost top() const { return least.load(std::memory_order_relaxed); }
  void show_top() { least.store(heap.empty() ? unreached : heap.top().priority, std::memory_order_relaxed); }

  SpinLock lock;
  std::atomic<Cost> least = unreached;
  CandidateHeap heap;
};

// One thread's access to the heaps. It never waits for a lock, but draws other heaps.
class QueueHandle {
 public:
  QueueHandle(std::vector<LockedHeap>& heaps, int self, int stickiness)
      : heaps_(heaps), random_(self), stickiness_(stickiness) {
    draw();
  }

  std::uint64_t failed_locks() const { return failed_locks_; }

  void push(const Candidate& candidate) {
    for (Backoff backoff;; backoff.pause()) {
      LockedHeap& chosen = *pair_[random_.below(2)];
      if (const std::unique_lock lock = try_lock(chosen)) {
        chosen.heap.push(candidate);
        return chosen.show_top();
      }
    }
  }

  // Nothing if these two heaps have no priority below the limit, or the lock is taken.
  std::optional<Candidate> try_pop(Cost limit) {
    if (--pops_left_ < 0) draw();
    LockedHeap& better = *pair_[pair_[1]->top() < pair_[0]->top() ? 1 : 0];
    const std::unique_lock lock = better.top() < limit ? try_lock(better) : std::unique_lock<SpinLock>();
    if (!lock || better.top() >= limit) {
      pops_left_ = 0;
      return std::nullopt;
    }
    const Candidate first = better.heap.top();
    better.heap.pop();
    better.show_top();
    return first;
  }

 private:
  void draw() {
    const std::size_t first = random_.below(heaps_.size());
    pair_ = {&heaps_[first], &heaps_[(first + 1 + random_.below(heaps_.size() - 1)) % heaps_.size()]};
    pops_left_ = stickiness_ - 1;
  }

  std::unique_lock<SpinLock> try_lock(LockedHeap& heap) {
    std::unique_lock lock(heap.lock, std::try_to_lock);
    if (!lock) {
      ++failed_locks_;
      draw();
    }
    return lock;
  }

  std::vector<LockedHeap>& heaps_;
  Random random_;
  int stickiness_;
  std::array<LockedHeap*, 2> pair_{};
  int pops_left_ = 0;
  std::uint64_t failed_locks_ = 0;
};

class MultiQueue {
 public:
  static constexpr bool finds_fields = true;

  explicit MultiQueue(const Setup& setup)
      : threads_(Team::size_for(setup)),
        heaps_for_a_thread_(setup.parameters.integer("queues")),
        stickiness_(setup.parameters.integer("stickiness")),
        delay_(setup.parameters) {}

  void settle(auto& labels, const std::vector<Candidate>& sources, auto& probe, ThreadSteps& steps) const {
    std::vector<LockedHeap> heaps(static_cast<std::size_t>(threads_) * heaps_for_a_thread_);
    const auto has_work = [&] {
      return std::any_of(heaps.begin(), heaps.end(),
                         [&](const LockedHeap& heap) { return heap.top() < labels.incumbent(); });
    };
    Team team(threads_);
    team.run(probe, [&](int self) {
      QueueHandle queue(heaps, self, stickiness_);
      Expansions counts;
      for (std::size_t i = 0; self == 0 && i < sources.size(); ++i) queue.push(sources[i]);
      for (Backoff backoff; team.wait_for_work(probe, has_work); backoff.pause()) {
        while (const std::optional<Candidate> first = queue.try_pop(labels.incumbent())) {
          backoff = {};
          if (labels.is_stale(first->cell, first->cost)) continue;
          delay_();
          labels.expand(first->cell, first->cost, probe, counts, [&](Point next, Cost offered) {
            if (labels.lower(next, offered)) queue.push(labels.candidate(next, offered));
          });
        }
      }
      counts.report(probe, steps);
      probe.count("failed_locks", queue.failed_locks());
    });
  }

 private:
  int threads_;
  int heaps_for_a_thread_;
  int stickiness_;
  BusyWait delay_;
};

}  // namespace

SolverInfo multiqueue() {
  return describe_rival<MultiQueue>(
      "multiqueue", "A* on a relaxed priority queue of many heaps",
      {{"queues", "heaps for each thread", Parameter::Kind::integer, 2, 2, 64},
       {"stickiness", "pops for which a thread keeps its two heaps", Parameter::Kind::integer, 64, 1, 1e6},
       BusyWait::parameter()});
}

}  // namespace mazebench::solvers
