// Dijkstra's search of the core, cut off wherever the hubs that are labelled so far already give the
// distance.
#pragma once

#include "mazebench/algorithms/indexed/graph.hpp"

namespace mazebench::inline algorithms {

// A cost above a 20-bit number, so that one comparison orders two costs and carries the number along.
using Tagged = std::uint64_t;
inline constexpr int tag_bits = 20;
inline constexpr Tagged tag_mask = (Tagged{1} << tag_bits) - 1;
// The sum of a few such costs still fits.
inline constexpr Cost most_tagged_cost = Cost{1} << 40;

// For each node, its costs to hubs, tagged with their ranks in rising order.
using GrowingLabels = std::vector<std::vector<Tagged>>;

// The nodes that a search did not cut off, each after its parent.
struct SearchTree {
  struct Branch {
    Cost cost;
    Node node;
    std::uint32_t parent;  // its place in the tree
    std::uint32_t link;    // from the parent
  };
  std::vector<Branch> branches;
  std::uint64_t work = 0;
  bool has_overflowed = false;
};

class PrunedSearch {
 public:
  explicit PrunedSearch(Node nodes) : reached_(nodes), to_hub_(nodes, far) {}

  // `rank` is no_node for the nodes that are not hubs. A hub that ranks before the root may not be labelled
  // yet. The search then runs on behind it, but only to shade all that it covers.
  SearchTree grow(const Lists<Link>& core, const GrowingLabels& labels, const std::vector<Node>& rank,
                  Node root);

 private:
  static constexpr Tagged far = ~Tagged{0} / 2;

  struct Reached {
    std::uint64_t key = ~std::uint64_t{0};  // twice the cost, plus 1 unless it is shaded
    std::uint32_t parent = 0;
    std::uint32_t link = 0;
  };

  bool is_covered(const std::vector<Tagged>& label, Cost cost, std::uint64_t& work) const;

  std::vector<Reached> reached_;
  std::vector<Node> touched_;
  std::vector<Tagged> to_hub_;  // from the root, by rank, with no tag
  std::vector<Tagged> heap_;
};

}  // namespace mazebench::inline algorithms
