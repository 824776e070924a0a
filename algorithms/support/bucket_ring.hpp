// Dial's queue: a ring of buckets of cells, which are emptied in turn and have no order inside.
//
// A bucket is a list of small chunks from one pool, so that what is written has just been read, and is in
// cache.
#pragma once

#include <bit>
#include <deque>
#include <utility>

#include "mazebench/algorithms/support/cell_map.hpp"

namespace mazebench::inline algorithms {

class BucketRing {
 public:
  // No cell may be put more than `reach` buckets ahead of the current one.
  explicit BucketRing(std::size_t reach)
      : buckets_(std::bit_ceil(std::max<std::size_t>(64, reach + 1))),
        filled_(buckets_.size() / 64),
        last_(buckets_.size() - 1) {}

  // It counts on past the ring's end.
  std::uint64_t current() const { return current_; }

  void reset() {
    while (advance()) take([](std::span<const Cell>) {});
    current_ = 0;
  }

  void push(std::uint64_t number, Cell cell) {
    Bucket& bucket = buckets_[number & last_];
    if (bucket.next == bucket.end) [[unlikely]]
      add_chunk(number & last_);
    *bucket.next++ = cell;
  }

  // Moves on to the first bucket that has cells, if there is one.
  bool advance() {
    if (filled_buckets_ == 0) return false;
    std::uint64_t ahead = 0;
    while ((ahead = filled_[(current_ & last_) / 64] >> current_ % 64) == 0) current_ = (current_ | 63) + 1;
    current_ += std::countr_zero(ahead);
    return true;
  }

  // Empties the current bucket, a chunk for each call. `visit` may push to later ones.
  void take(auto visit) {
    const std::size_t place = current_ & last_;
    const Bucket bucket = std::exchange(buckets_[place], {});
    filled_[place / 64] &= ~(std::uint64_t{1} << place % 64);
    --filled_buckets_;
    for (Chunk* chunk = bucket.newest; chunk != nullptr;) {
      visit(std::span<const Cell>(chunk->cells.data(),
                                  chunk == bucket.newest ? bucket.next : chunk->cells.data() + chunk_cells));
      chunk = std::exchange(chunk->older, std::exchange(free_, chunk));
    }
  }

  static constexpr std::size_t chunk_cells = 126;

 private:
  struct Chunk {
    Chunk* older;
    std::array<Cell, chunk_cells> cells;
  };

  struct Bucket {
    Cell* next = nullptr;
    Cell* end = nullptr;
    Chunk* newest = nullptr;
  };

  void add_chunk(std::size_t place) {
    Chunk* const chunk = free_ != nullptr ? std::exchange(free_, free_->older) : &pool_.emplace_back();
    chunk->older = buckets_[place].newest;
    filled_buckets_ += chunk->older == nullptr ? 1 : 0;
    filled_[place / 64] |= std::uint64_t{1} << place % 64;
    buckets_[place] = {chunk->cells.data(), chunk->cells.data() + chunk_cells, chunk};
  }

  std::vector<Bucket> buckets_;
  std::vector<std::uint64_t> filled_;  // a bit for each bucket
  std::size_t last_;
  std::size_t filled_buckets_ = 0;
  std::uint64_t current_ = 0;
  std::deque<Chunk> pool_;
  Chunk* free_ = nullptr;
};

}  // namespace mazebench::inline algorithms
