// The thread machinery of the rivals. Their threads wait for each other, so all must run at once, which a
// pool of tasks does not promise. Whoever waits gives up its processor, so there may be more threads than
// cores.
#pragma once

#include <tbb/info.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "mazebench/algorithms/solver.hpp"

namespace mazebench::inline algorithms {

class Backoff {
 public:
  void pause() {
    if (++tries_ > spins) std::this_thread::yield();
  }

 private:
  static constexpr int spins = 200;
  int tries_ = 0;
};

class SpinLock {
 public:
  bool try_lock() {
    return !is_held_.load(std::memory_order_relaxed) && !is_held_.exchange(true, std::memory_order_acquire);
  }
  void unlock() { is_held_.store(false, std::memory_order_release); }

  // Only a lock that is found taken costs a reading of the clock.
  std::unique_lock<SpinLock> hold(auto& probe) {
    if (!try_lock()) {
      const auto timer = probe.phase("wait-lock");
      for (Backoff backoff; !try_lock();) backoff.pause();
    }
    return {*this, std::adopt_lock};
  }

 private:
  std::atomic<bool> is_held_ = false;
};

// The threads of one search.
class Team {
 public:
  // On a tiny grid, starting a thread would take longer than the search.
  static int size_for(const Setup& setup) {
    constexpr std::int64_t cells_for_a_thread = 64;
    return static_cast<int>(
        std::clamp<std::int64_t>(setup.grid.cells() / cells_for_a_thread, 1, setup.threads));
  }

  explicit Team(int size) : size_(size), unfinished_(size) {}

  // Calls member(i) for each thread, with this one as 0. If one throws, the others leave at their next wait.
  void run(auto& probe, const auto& member) {
    std::exception_ptr error;
    const auto guarded = [&](const auto& action) {
      try {
        action();
      } catch (...) {
        if (!has_failed_.exchange(true)) error = std::current_exception();
        wake_sleepers();
      }
    };
    const auto work = [&](int self) {
      guarded([&] {
        const auto timer = probe.phase("expand");
        member(self);
      });
    };
    std::vector<std::thread> others;
    guarded([&] {
      for (int self = 1; self < size_; ++self) others.emplace_back(work, self);
    });
    work(0);
    const auto timer = probe.phase("wait");
    for (std::thread& other : others) other.join();
    if (error) std::rethrow_exception(error);
  }

  void wait_until(auto& probe, const auto& condition) const {
    const auto timer = probe.phase("wait");
    for (Backoff backoff; !condition(); backoff.pause()) {
      if (has_failed_.load(std::memory_order_relaxed)) throw std::runtime_error("another thread has failed");
    }
  }

  // A barrier. The last thread to arrive takes the action before any goes on.
  void meet(auto& probe, const auto& action) {
    const unsigned meeting = meetings_.load();
    const auto is_over = [&] { return meetings_.load() != meeting; };
    if (++arrived_ < size_) {
      if (is_crowded_) sleep_until(probe, is_over);
      return wait_until(probe, is_over);
    }
    action();
    arrived_ = 0;
    ++meetings_;
    if (is_crowded_) wake_sleepers();
  }

  // The search is over when no thread is busy and no message is on its way. One sum counts both, so that it
  // cannot pass through 0 too early.
  void note_messages(std::int64_t change) { unfinished_ += change; }

  // False if the search is over. Work that this thread has shared must show in has_work(), or be a message.
  bool wait_for_work(auto& probe, const auto& has_work) {
    bool found = has_work();
    if (found) return true;
    --unfinished_;
    wait_until(probe, [&] { return (found = has_work()) || unfinished_.load() == 0; });
    if (found) ++unfinished_;
    return found;
  }

  // Only where no messages are sent.
  bool is_anyone_idle() const { return unfinished_.load(std::memory_order_relaxed) < size_; }

 private:
  void sleep_until(auto& probe, const auto& condition) {
    const auto timer = probe.phase("wait");
    std::unique_lock lock(sleep_mutex_);
    woken_.wait(lock, [&] { return condition() || has_failed_; });
  }

  void wake_sleepers() {
    const std::lock_guard lock(sleep_mutex_);
    woken_.notify_all();
  }

  int size_;
  // Threads that outnumber the processors sleep at a barrier: each yield could give another program a whole
  // time slice.
  bool is_crowded_ = size_ > tbb::info::default_concurrency();
  std::mutex sleep_mutex_;
  std::condition_variable woken_;
  std::atomic<bool> has_failed_ = false;
  alignas(64) std::atomic<std::int64_t> unfinished_;
  alignas(64) std::atomic<int> arrived_ = 0;
  std::atomic<unsigned> meetings_ = 0;
};

// The span of an asynchronous search is at least its busiest thread's steps, and at least the cells of its
// path, since each of those is expanded after the one before.
class ThreadSteps {
 public:
  void add(std::uint64_t steps) {
    const std::lock_guard lock(mutex_);
    sum_ += steps;
    most_ = std::max(most_, steps);
  }

  template <class AnyProbe>
  void report(AnyProbe& probe, std::uint64_t chain) const {
    if constexpr (AnyProbe::counts) {
      probe.work += sum_;
      probe.span += std::max(most_, std::min(chain, sum_));
    }
  }

 private:
  std::mutex mutex_;
  std::uint64_t sum_ = 0;
  std::uint64_t most_ = 0;
};

}  // namespace mazebench::inline algorithms
