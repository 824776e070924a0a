// A priority queue that keeps order only to within 2^BucketBits, and so takes constant time for each entry.
//
// It is Dial's ring of buckets, each a stack. Priorities must never fall below that of the bucket being
// emptied. A search that uses it must expand a node again when it finds a cheaper way to it, and go on until
// no entry can be below the cost of the best path that it knows.
//
// R. B. Dial, "Algorithm 360: Shortest-path forest with topological ordering", Communications of the ACM 12
// (1969).
#pragma once

#include <bit>
#include <cassert>
#include <utility>

#include "mazebench/algorithms/support/costs.hpp"

namespace mazebench::inline algorithms {

template <class Entry, int BucketBits>
class LooseQueue {
 public:
  LooseQueue() : tops_(64), slots_(1) {}

  void reset(Cost least) {
    for (Cost bucket = lowest_; bucket <= highest_; ++bucket) top(bucket) = 0;
    lowest_ = highest_ = least >> BucketBits;
    slots_.resize(1);
    first_free_ = 0;
  }

  void push(Cost priority, const Entry& entry) {
    const Cost bucket = priority >> BucketBits;
    assert(bucket >= lowest_);
    if (bucket - lowest_ >= tops_.size()) [[unlikely]]
      widen(bucket);
    highest_ = std::max(highest_, bucket);
    std::uint32_t slot = first_free_;
    if (slot == 0) {
      slot = static_cast<std::uint32_t>(slots_.size());
      slots_.emplace_back();
    }
    first_free_ = slots_[slot].next;
    slots_[slot] = {entry, std::exchange(top(bucket), slot)};
  }

  // No entry has a lower one.
  Cost least_priority() const { return lowest_ << BucketBits; }

  // Takes out an entry, unless none is left that may have a priority below `limit`.
  bool pop_below(Cost limit, Entry& entry) {
    for (; top(lowest_) == 0; ++lowest_) {
      if (lowest_ == highest_) return false;
    }
    if (least_priority() >= limit) return false;
    const std::uint32_t slot = top(lowest_);
    entry = slots_[slot].entry;
    top(lowest_) = std::exchange(slots_[slot].next, std::exchange(first_free_, slot));
    return true;
  }

 private:
  struct Slot {
    Entry entry;
    std::uint32_t next;  // in its bucket, or among the free slots; slot 0 stands for none
  };

  std::uint32_t& top(Cost bucket) { return tops_[bucket & (tops_.size() - 1)]; }

  void widen(Cost to_hold) {
    std::vector<std::uint32_t> wider(std::bit_ceil(2 * (to_hold - lowest_)));
    for (Cost bucket = lowest_; bucket <= highest_; ++bucket)
      wider[bucket & (wider.size() - 1)] = top(bucket);
    tops_ = std::move(wider);
  }

  std::vector<std::uint32_t> tops_;  // as many as a power of two
  std::vector<Slot> slots_;
  std::uint32_t first_free_ = 0;
  Cost lowest_ = 0;
  Cost highest_ = 0;
};

}  // namespace mazebench::inline algorithms
