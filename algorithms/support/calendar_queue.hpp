// The open list of a best-first search with costs. Its priorities are the bits of doubles, which sort as the
// numbers do.
//
// It is a ring of buckets. The lowest is sorted when its turn comes, and what joins it later waits in a heap.
// Where costs differ so widely that a bucket holds the whole frontier, it is thus a binary heap.
//
// R. Brown, "Calendar queues", Communications of the ACM 31 (1988).
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "mazebench/algorithms/support/queues.hpp"

namespace mazebench::inline algorithms {

class CalendarQueue {
 public:
  // No entry may exceed the last one that was taken out by more than `greatest_rise`.
  CalendarQueue(double least_step, double greatest_rise)
      : buckets_(std::bit_ceil(
            static_cast<std::size_t>(std::clamp(16 * greatest_rise / least_step, 64.0, 1024.0)))),
        filled_(buckets_.size() / 64),
        per_priority_(static_cast<double>(buckets_.size() - 2) / greatest_rise) {}

  void reset(OpenCell first) {
    for (std::size_t word = 0; word < filled_.size(); ++word) {
      for (std::uint64_t& bits = filled_[word]; bits != 0; bits &= bits - 1)
        buckets_[64 * word + std::countr_zero(bits)].clear();
    }
    in_ring_ = 0;
    late_.clear();
    sorted_.assign(1, first);
    lowest_ = bucket_of(first);
  }

  bool empty() const { return in_ring_ == 0 && sorted_.empty() && late_.empty(); }

  // Among equals the newest comes first, which sends A* deeper along a tie.
  void push(OpenCell entry) {
    if (const std::int64_t bucket = bucket_of(entry); bucket > lowest_) {
      const std::size_t place = bucket & (buckets_.size() - 1);
      buckets_[place].push_back(entry);
      filled_[place / 64] |= std::uint64_t{1} << place % 64;
      ++in_ring_;
    } else if (sorted_.empty() || entry.priority <= sorted_.back().priority) {
      sorted_.push_back(entry);
    } else {
      late_.push_back(entry);
      std::push_heap(late_.begin(), late_.end(), Later());
    }
  }

  OpenCell pop(const auto& /*is_obsolete*/) {
    if (sorted_.empty() && late_.empty()) open_next_bucket();
    const bool is_late =
        !late_.empty() && (sorted_.empty() || late_.front().priority < sorted_.back().priority);
    if (is_late) std::pop_heap(late_.begin(), late_.end(), Later());
    std::vector<OpenCell>& source = is_late ? late_ : sorted_;
    const OpenCell first = source.back();
    source.pop_back();
    return first;
  }

  // A cell that is likely to come out a little later, or null.
  const OpenCell* upcoming() const {
    constexpr std::size_t lead = 6;
    return sorted_.size() > lead ? &sorted_[sorted_.size() - lead] : nullptr;
  }

 private:
  struct Later {
    bool operator()(const OpenCell& a, const OpenCell& b) const { return a.priority > b.priority; }
  };

  std::int64_t bucket_of(OpenCell entry) const {
    return static_cast<std::int64_t>(std::bit_cast<double>(entry.priority) * per_priority_);
  }

  void open_next_bucket() {
    const std::size_t last = buckets_.size() - 1;
    std::uint64_t ahead = 0;
    while ((ahead = filled_[(lowest_ & last) / 64] >> lowest_ % 64) == 0) lowest_ = (lowest_ | 63) + 1;
    lowest_ += std::countr_zero(ahead);
    const std::size_t place = lowest_ & last;
    filled_[place / 64] &= ~(std::uint64_t{1} << place % 64);
    sorted_.swap(buckets_[place]);
    in_ring_ -= sorted_.size();
    if (!std::is_sorted(sorted_.begin(), sorted_.end(), Later()))
      std::sort(sorted_.begin(), sorted_.end(), Later());
  }

  std::vector<std::vector<OpenCell>> buckets_;
  std::vector<std::uint64_t> filled_;  // a bit for each bucket
  double per_priority_;
  std::int64_t lowest_ = 0;  // it counts on past the ring's end
  std::size_t in_ring_ = 0;
  std::vector<OpenCell> sorted_;  // with the first at the back
  std::vector<OpenCell> late_;
};

}  // namespace mazebench::inline algorithms
