// The open lists of the best-first searches.
#pragma once

#include <bit>
#include <utility>

#include "mazebench/algorithms/support/cost_table.hpp"

namespace mazebench {

// A priority queue for priorities that never fall, and that rise by at most two diagonals in a step.
// Only the lowest of a ring of narrow buckets is kept sorted. Among equals the newest comes first,
// which sends A* deeper along a tie instead of across it.
class BucketQueue {
 public:
  void reset(OpenCell first) {
    for (; filled_ != 0; filled_ &= filled_ - 1) buckets_[std::countr_zero(filled_)].clear();
    lowest_ = bucket_of(first.priority);
    push(first);
  }

  bool empty() const { return filled_ == 0; }

  void push(OpenCell entry) {
    const int bucket = bucket_of(entry.priority);
    buckets_[bucket].push_back(entry);
    filled_ |= std::uint64_t{1} << bucket;
    if (bucket == lowest_) sink(buckets_[bucket].data(), &buckets_[bucket].back());
  }

  OpenCell pop() {
    if (buckets_[lowest_].empty()) {
      lowest_ = (lowest_ + std::countr_zero(std::rotr(filled_, lowest_))) % 64;
      sort(buckets_[lowest_]);
    }
    const OpenCell entry = buckets_[lowest_].back();
    buckets_[lowest_].pop_back();
    filled_ &= ~(std::uint64_t{buckets_[lowest_].empty()} << lowest_);
    return entry;
  }

 private:
  static constexpr int bucket_bits = 26;
  static_assert((Cost{63} << bucket_bits) > 2 * octile_diagonal_cost);

  static int bucket_of(Cost priority) { return static_cast<int>((priority >> bucket_bits) % 64); }

  // Moves the last entry forward past all that must come out before it.
  static void sink(const OpenCell* first, OpenCell* last) {
    for (; last != first && last[-1].priority < last->priority; --last) std::swap(last[-1], *last);
  }

  static void sort(std::vector<OpenCell>& bucket) {
    const auto later = [](const OpenCell& a, const OpenCell& b) { return a.priority > b.priority; };
    if (bucket.size() <= 48) {
      for (OpenCell& entry : bucket) sink(bucket.data(), &entry);
    } else if (!std::is_sorted(bucket.begin(), bucket.end(), later)) {
      std::stable_sort(bucket.begin(), bucket.end(), later);
    }
  }

  std::array<std::vector<OpenCell>, 64> buckets_;
  std::uint64_t filled_ = 0;
  int lowest_ = 0;
};

// A priority queue for priorities that never fall, but may rise by any amount. Entries that tie with the last
// one out wait on a stack, and the rest in a heap that chooses between children without a branch.
class JumpQueue {
 public:
  void reset(OpenCell first) {
    heap_.clear();
    ties_.assign(1, first);
    last_ = first.priority;
  }

  bool empty() const { return ties_.empty() && heap_.empty(); }

  void push(OpenCell entry) {
    if (entry.priority == last_) return ties_.push_back(entry);
    heap_.push_back(entry);
    rise(heap_.size() - 1, entry);
  }

  OpenCell pop() {
    if (!ties_.empty()) {
      const OpenCell tie = ties_.back();
      ties_.pop_back();
      return tie;
    }
    const OpenCell least = heap_[0];
    // The hole goes down to a leaf, and the last entry fills it from there.
    std::size_t hole = 0;
    for (std::size_t child = 1; child + 1 < heap_.size(); child = 2 * hole + 1) {
      child += static_cast<std::size_t>(heap_[child + 1].priority < heap_[child].priority);
      heap_[std::exchange(hole, child)] = heap_[child];
    }
    rise(hole, heap_.back());
    heap_.pop_back();
    last_ = least.priority;
    return least;
  }

 private:
  void rise(std::size_t hole, OpenCell entry) {
    for (; hole > 0 && entry.priority < heap_[(hole - 1) / 2].priority; hole = (hole - 1) / 2)
      heap_[hole] = heap_[(hole - 1) / 2];
    heap_[hole] = entry;
  }

  std::vector<OpenCell> ties_;
  std::vector<OpenCell> heap_;
  Cost last_ = 0;
};

}  // namespace mazebench
