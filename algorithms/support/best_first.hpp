// Dijkstra's search, which is A* when it is guided by the distance to the goal over open ground.
#pragma once

#include <bit>

#include "mazebench/algorithms/solver.hpp"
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

template <bool Guided>
class BestFirst {
 public:
  explicit BestFirst(const Setup& setup) : grid_(setup.grid), moves_(setup.moves), table_(setup.grid) {}

  Path search(Query query, auto& probe) {
    const Cost diagonal = diagonal_cost(moves_);
    const auto estimate = [&](Point cell) { return Guided ? open_ground_cost(query.goal - cell, diagonal) : 0; };
    table_.begin_search(query.start);
    for (open_.reset({estimate(query.start), query.start}); !open_.empty();) {
      const auto [priority, cell] = open_.pop();
      const Cost cost = table_.cost(cell);
      if (priority != cost + estimate(cell)) continue;  // a cheaper way came later
      probe.expand(cell);
      if (cell == query.goal) return table_.path_to(cell);
      for (unsigned legal = legal_directions(cell); legal != 0; legal &= legal - 1) {
        const int direction = std::countr_zero(legal);
        const Point next = cell + all_steps[direction];
        const Cost next_cost = cost + (direction < 4 ? straight_cost : diagonal);
        if (table_.improve(next, next_cost, cell)) open_.push({next_cost + estimate(next), next});
      }
    }
    return {};
  }

 private:
  // Bit i is set if all_steps[i] may be taken. The grid's padding makes every neighbour readable.
  unsigned legal_directions(Point cell) const {
    const auto open = [&](unsigned direction) {
      const Point next = cell + all_steps[direction];
      return static_cast<unsigned>(grid_.row(next.y)[next.x >> 6] >> (next.x & 63) & 1) << direction;
    };
    const unsigned straight = open(0) | open(1) | open(2) | open(3);
    if (moves_ == Moves::four) return straight;
    // Diagonal i + 4 lies between straight steps i and i + 1.
    const unsigned allowed = moves_ == Moves::octile ? (straight & (straight >> 1 | straight << 3)) << 4 : ~0U;
    return straight | ((open(4) | open(5) | open(6) | open(7)) & allowed);
  }

  const Grid& grid_;
  Moves moves_;
  CostTable table_;
  BucketQueue open_;
};

}  // namespace mazebench
