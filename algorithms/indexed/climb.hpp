// The search from one end of a query: to the corners around it, and from those up the hierarchy to the core.
#pragma once

#include "mazebench/algorithms/indexed/path_index.hpp"

namespace mazebench::inline algorithms {

class Climb {
 public:
  struct Visit {
    Cost cost;
    Node node;
    std::uint32_t parent;  // no_node for a corner that the end reaches by a leg
    std::uint32_t link;
  };

  explicit Climb(const PathIndex& index) : index_(index), numbers_(index.hierarchy.cells.size()) {}

  void begin();
  void start_at(Node node, Cost cost);
  void run();

  // In the order in which they were first reached.
  const std::vector<Visit>& visits() const { return visits_; }
  // The number of the node's visit, or no_node.
  std::uint32_t find(Node node) const {
    const std::uint32_t number = numbers_[node];
    return number < visits_.size() && visits_[number].node == node ? number : no_node;
  }

  // Adds the routes from a visit back down, and returns the corner at which they end.
  Point descend(std::uint32_t visit, std::vector<Route>& routes) const;

 private:
  void reach(Visit visit);

  const PathIndex& index_;
  std::vector<Visit> visits_;
  // By node. One is stale unless its visit is of that node, so none has to be cleared.
  std::vector<std::uint32_t> numbers_;
  // Links lead to higher numbers, so the lowest node that waits has its final cost.
  std::vector<Node> waiting_;
};

}  // namespace mazebench::inline algorithms
