// The shortest way across the core, between the nodes at which the two climbs came into it.
#pragma once

#include "mazebench/algorithms/indexed/path_index.hpp"

namespace mazebench::inline algorithms {

struct Gate {
  Cost estimate;  // of the whole path through it: never too high
  Cost cost;      // from its own end
  Node node;      // counted from the first of the core
  std::uint32_t visit : 31;
  std::uint32_t end : 1;  // 0 for the start, 1 for the goal
};

// A path in two halves, each of which leads from some middle to one end.
struct Halves {
  Cost cost = unreachable;
  // Where each half leaves the core and goes on down its climb, or no_node if one leg is left.
  std::array<std::uint32_t, 2> visits{};
  std::array<std::vector<Route>, 2> routes{};
};

class CoreSearch {
 public:
  virtual ~CoreSearch() = default;
  // Replaces `best`, which has no routes yet, if there is a cheaper path. Each end has a gate, and the
  // start's come first; it may reorder them. Returns the label entries that it read, or the nodes that it
  // expanded.
  virtual std::uint64_t improve(Halves& best, std::span<Gate> gates, Point goal) = 0;
};

// By the labels if there are any, and else by A*.
std::unique_ptr<CoreSearch> make_core_search(const PathIndex& index);

}  // namespace mazebench::inline algorithms
