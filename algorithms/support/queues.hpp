// The open list of dijkstra, and of astar without a weight.
#pragma once

#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "mazebench/algorithms/support/costs.hpp"

namespace mazebench::inline algorithms {

// A cell that waits to be expanded, with its cost plus the estimate of what is left.
struct OpenCell {
  Cost priority;
  Point cell;
};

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

  OpenCell pop(const auto& /*is_obsolete*/) {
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

}  // namespace mazebench::inline algorithms
