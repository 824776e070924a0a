// Numbers the few nodes that a search meets, in the order it meets them. Unlike an array over all nodes, it
// stays in the cache on a graph of any size.
#pragma once

#include <utility>

#include "mazebench/algorithms/indexed/graph.hpp"

namespace mazebench::inline algorithms {

class NodeNumbers {
 public:
  std::uint32_t size() const { return size_; }

  void clear() {
    for (std::uint32_t number = 0; number < size_; ++number) slots_[used_[number]].node = no_node;
    size_ = 0;
  }

  // The node's number, or no_node.
  std::uint32_t find(Node node) const {
    const Slot& slot = slots_[place_for(node)];
    return slot.node == node ? slot.number : no_node;
  }

  // A new node gets the number size().
  std::uint32_t add(Node node) {
    if (size_ == used_.size()) [[unlikely]]
      grow();
    const std::uint32_t place = place_for(node);
    if (slots_[place].node == no_node) {
      slots_[place] = {node, size_};
      used_[size_++] = place;
    }
    return slots_[place].number;
  }

 private:
  struct Slot {
    Node node = no_node;
    std::uint32_t number = 0;
  };
  // At most an eighth of the slots are used, so that a collision, and its wrong guess of a branch, is rare.
  static constexpr int spare_bits = 3;

  std::uint32_t place_for(Node node) const {
    std::uint32_t place = node * 0x9e37'79b9U >> (32 - bits_);
    while (slots_[place].node != node && slots_[place].node != no_node)
      place = (place + 1) & (slots_.size() - 1);
    return place;
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::size_t{1} << ++bits_));
    for (std::uint32_t& place : used_) {
      const Slot slot = old[place];
      slots_[place = place_for(slot.node)] = slot;
    }
    used_.resize(slots_.size() >> spare_bits);
  }

  int bits_ = 9;
  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << bits_);
  std::vector<std::uint32_t> used_ = std::vector<std::uint32_t>(slots_.size() >> spare_bits);  // by number
  std::uint32_t size_ = 0;
};

}  // namespace mazebench::inline algorithms
