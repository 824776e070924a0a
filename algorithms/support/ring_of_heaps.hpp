// The open list of weighted A*, whose priorities may fall.
//
// It is a ring of narrow buckets. Each is a skew heap, so the order is exact and a crowded bucket costs only
// its logarithm. An entry joins that heap only when its bucket's turn comes; by then many are obsolete.
// While the search dives towards the goal, each new entry comes before all others, and a stack suffices.
//
// D. D. Sleator and R. E. Tarjan, "Self-adjusting heaps", SIAM Journal on Computing 15 (1986).
#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "mazebench/algorithms/support/queues.hpp"

namespace mazebench::inline algorithms {

class RingOfHeaps {
 public:
  // No two entries that wait together may differ by more than `spread`.
  RingOfHeaps(Cost spread, std::size_t least_buckets)
      : buckets_(std::bit_ceil(std::max<std::size_t>(least_buckets, 128))),
        filled_(buckets_.size() / 64),
        last_bucket_(buckets_.size() - 1),
        bucket_bits_(static_cast<int>(std::bit_width(spread / (buckets_.size() - 2)))) {}

  void reset(OpenCell first) {
    for (std::size_t place = 0; place < filled_.size(); ++place) {
      for (std::uint64_t& bits = filled_[place]; bits != 0; bits &= bits - 1)
        buckets_[64 * place + std::countr_zero(bits)] = {};
    }
    nodes_.resize(1);
    first_free_ = none;
    size_ = 0;
    dive_.clear();
    floor_ = first.priority;
    lowest_ = first.priority >> bucket_bits_;
    push(first);
  }

  bool empty() const { return size_ == 0 && dive_.empty(); }

  void push(OpenCell entry) {
    const std::size_t depth = dive_.size();
    if (entry.priority >= floor_ || (depth >= 2 && !comes_before(entry, dive_[depth - 2])))
      return push_to_ring(entry);
    dive_.push_back(entry);
    if (depth >= 1 && !comes_before(entry, dive_[depth - 1])) std::swap(dive_[depth - 1], dive_[depth]);
  }

  // The first entry, though perhaps an obsolete one. Others that are obsolete may be dropped on the way.
  OpenCell pop(const auto& is_obsolete) {
    if (!dive_.empty() && dive_.back().priority < floor_) {
      const OpenCell first = dive_.back();
      dive_.pop_back();
      return first;
    }
    for (const OpenCell entry : dive_) push_to_ring(entry);
    dive_.clear();
    const OpenCell first = pop_from_ring(is_obsolete);
    floor_ = first.priority;
    return first;
  }

 private:
  using Link = std::uint32_t;
  static constexpr Link none = 0;

  void push_to_ring(OpenCell entry) {
    floor_ = std::min(floor_, entry.priority);
    if (first_free_ == none) {
      first_free_ = static_cast<Link>(nodes_.size());
      nodes_.emplace_back();
    }
    const Link node = std::exchange(first_free_, nodes_[first_free_].left);
    lowest_ = std::min(lowest_, entry.priority >> bucket_bits_);
    const std::size_t place = entry.priority >> bucket_bits_ & last_bucket_;
    nodes_[node] = {entry, std::exchange(buckets_[place].newest, node), none};
    filled_[place / 64] |= std::uint64_t{1} << place % 64;
    ++size_;
  }

  OpenCell pop_from_ring(const auto& is_obsolete) {
    std::uint64_t ahead = 0;
    while ((ahead = filled_[(lowest_ & last_bucket_) / 64] >> lowest_ % 64) == 0)
      lowest_ = (lowest_ | 63) + 1;
    lowest_ += std::countr_zero(ahead);
    const std::size_t place = lowest_ & last_bucket_;
    Bucket& bucket = buckets_[place];
    for (Link next = std::exchange(bucket.newest, none); next != none;) {
      const Link node = next;
      next = std::exchange(nodes_[node].left, none);
      if ((bucket.root | next) != none && is_obsolete(nodes_[node].entry)) {
        release(node);
      } else {
        bucket.root = meld(bucket.root, node);
      }
    }
    const Link root = bucket.root;
    bucket.root = meld(nodes_[root].left, nodes_[root].right);
    filled_[place / 64] &= ~(std::uint64_t{bucket.root == none} << place % 64);
    release(root);
    return nodes_[root].entry;
  }

  struct Node {
    OpenCell entry;
    Link left;  // outside a heap, the next node of its list
    Link right;
  };

  struct Bucket {
    Link root = none;
    Link newest = none;  // of the list of those that are not yet in the heap
  };

  void release(Link node) {
    nodes_[node].left = std::exchange(first_free_, node);
    --size_;
  }

  // Ties go by place.
  static bool comes_before(const OpenCell& a, const OpenCell& b) {
    if (a.priority != b.priority) return a.priority < b.priority;
    return std::pair(a.cell.y, a.cell.x) < std::pair(b.cell.y, b.cell.x);
  }

  // Merges the right spines, and swaps the children along the way, which keeps those spines short.
  Link meld(Link one, Link other) {
    Link root = none;
    Link* end = &root;
    while (one != none && other != none) {
      if (comes_before(nodes_[other].entry, nodes_[one].entry)) std::swap(one, other);
      Node& node = nodes_[*end = one];
      one = std::exchange(node.right, node.left);
      end = &node.left;
    }
    *end = one | other;
    return root;
  }

  std::vector<OpenCell> dive_;  // sorted, with the first at the back
  Cost floor_ = 0;              // no priority in the ring is lower
  std::vector<Bucket> buckets_;
  std::vector<std::uint64_t> filled_;  // a bit for each bucket
  std::size_t last_bucket_;
  int bucket_bits_;
  std::vector<Node> nodes_{1};
  Link first_free_ = none;
  std::size_t size_ = 0;
  Cost lowest_ = 0;  // no bucket below it is filled; it counts on past the ring's end
};

}  // namespace mazebench::inline algorithms
