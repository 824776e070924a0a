// The queue of a breadth-first search over a CellMap, and the step that fills it.
#pragma once

#include <algorithm>

#include "mazebench/algorithms/support/cell_map.hpp"

namespace mazebench::inline algorithms {

// A ring stays as small as the frontier, and so in cache. The slots belong to the caller, which leaves
// this a few plain values that the compiler keeps in registers.
class RingQueue {
 public:
  RingQueue(std::vector<Cell>& slots, Cell first) : storage_(&slots) {
    if (slots.empty()) slots.resize(256);
    slots_ = slots.data();
    mask_ = slots.size() - 1;
    slots_[tail_++] = first;
  }

  std::size_t size() const { return tail_ - head_; }
  std::size_t popped() const { return head_; }
  Cell pop() { return slots_[head_++ & mask_]; }

  void push(Cell cell) {
    make_room(1);
    slots_[tail_++ & mask_] = cell;
  }

  // Marks and queues the neighbours whose byte is below `unvisited`. It always writes and only sometimes
  // counts, because a branch on a maze's walls is mispredicted half the time.
  template <unsigned Directions>
  [[gnu::always_inline]] void visit_neighbours(Cell cell, std::uint8_t* bytes,
                                               const std::array<Cell, 8>& offsets, unsigned unvisited,
                                               unsigned mark) {
    make_room(Directions);
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < Directions; ++direction) {
      const Cell next = cell + offsets[direction];
      const unsigned byte = bytes[next];
      const unsigned is_new = byte < unvisited ? 1 : 0;
      bytes[next] = static_cast<std::uint8_t>(byte ^ ((byte ^ (mark | direction)) & -is_new));
      slots_[tail_ & mask_] = next;
      tail_ += is_new;
    }
  }

 private:
  [[gnu::always_inline]] void make_room(unsigned cells) {
    if (size() + cells > mask_) [[unlikely]] {
      slots_ = doubled(*storage_);
      mask_ = 2 * mask_ + 1;
    }
  }

  // Two copies of the ring hold each entry where the wider mask looks for it.
  [[gnu::noinline]] static Cell* doubled(std::vector<Cell>& slots) {
    const std::size_t size = slots.size();
    slots.resize(2 * size);
    std::copy_n(slots.data(), size, slots.data() + size);
    return slots.data();
  }

  std::vector<Cell>* storage_;
  Cell* slots_;
  std::size_t mask_;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

}  // namespace mazebench::inline algorithms
