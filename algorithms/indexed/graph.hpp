// What the parts of `indexed` share: nodes, graphs in flat arrays, and loops over them on several threads.
#pragma once

#include <mutex>

#include "mazebench/algorithms/support/costs.hpp"
#include "mazebench/algorithms/support/tasks.hpp"

namespace mazebench::inline algorithms {

using Node = std::uint32_t;
inline constexpr Node no_node = UINT32_MAX;
// Twice it still fits.
inline constexpr Cost unreachable = ~Cost{0} / 2;

// A list for each node, end to end in one array.
template <class T>
struct Lists {
  std::vector<std::uint32_t> first{0};
  std::vector<T> items{};

  Node size() const { return static_cast<Node>(first.size() - 1); }
  std::span<const T> of(Node node) const {
    return {items.data() + first[node], items.data() + first[node + 1]};
  }
  std::uint32_t place_of(const T& item) const { return static_cast<std::uint32_t>(&item - items.data()); }
  void parts(auto& file) { file(first, items); }

  // Makes room for lists of these lengths.
  static Lists sized(Node nodes, const auto& length_of) {
    Lists lists;
    lists.first.reserve(nodes + 1);
    for (Node node = 0; node < nodes; ++node) lists.first.push_back(lists.first.back() + length_of(node));
    lists.items.resize(lists.first.back());
    return lists;
  }
};

// A way between two nodes.
struct Link {
  Node to;
  Node via;  // the node whose contraction made this shortcut, or no_node for a leg
  Cost cost;
};

// Calls task(begin, end) for pieces of a range. The pieces do not depend on the number of threads.
void in_pieces(std::size_t count, std::size_t piece, const auto& task) {
  NoProbe none;
  for_each_piece("index", count, piece, true, none,
                 [&](std::size_t begin, std::size_t end, NoProbe&) { task(begin, end); });
}

// Working memory for tasks. There are never more of them than tasks have run at once.
template <class Workspace>
class Workspaces {
 public:
  // Calls task(workspace). The arguments are for making one.
  void lend(const auto& task, const auto&... arguments) {
    std::unique_ptr<Workspace> own;
    if (const std::lock_guard lock(mutex_); !idle_.empty()) {
      own = std::move(idle_.back());
      idle_.pop_back();
    }
    if (!own) own = std::make_unique<Workspace>(arguments...);
    task(*own);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(own));
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Workspace>> idle_;
};

}  // namespace mazebench::inline algorithms
