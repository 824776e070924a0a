#include "mazebench/algorithms/indexed/pruned_search.hpp"

namespace mazebench::inline algorithms {

// The newest hubs are the nearest, and the likeliest to cover.
inline bool PrunedSearch::is_covered(const std::vector<Tagged>& label, Cost cost, std::uint64_t& work) const {
  const Tagged limit = cost << tag_bits | tag_mask;
  const auto through = [&](std::size_t i) { return label[i] + to_hub_[label[i] & tag_mask]; };
  std::size_t left = label.size();
  bool covered = false;
  for (; left >= 4 && !covered; left -= 4)
    covered = std::min({through(left - 1), through(left - 2), through(left - 3), through(left - 4)}) <= limit;
  for (; left > 0 && !covered; --left) covered = through(left - 1) <= limit;
  work += (label.size() - left) / 8;
  return covered;
}

SearchTree PrunedSearch::grow(const Lists<Link>& core, const GrowingLabels& labels,
                              const std::vector<Node>& rank, Node root) {
  SearchTree tree;
  for (const Tagged entry : labels[root]) to_hub_[entry & tag_mask] = entry & ~tag_mask;
  std::size_t unshaded = 0;  // in the heap
  const auto reach = [&](Node node, Reached how) {
    if (reached_[node].key == Reached{}.key) touched_.push_back(node);
    reached_[node] = how;
    heap_.push_back(how.key << tag_bits | node);
    std::push_heap(heap_.begin(), heap_.end(), std::greater());
    unshaded += how.key & 1;
  };
  for (reach(root, {1, 0, 0}); unshaded > 0;) {
    std::pop_heap(heap_.begin(), heap_.end(), std::greater());
    const auto node = static_cast<Node>(heap_.back() & tag_mask);
    const std::uint64_t key = heap_.back() >> tag_bits;
    heap_.pop_back();
    unshaded -= key & 1;
    tree.work += 8;
    const Cost cost = key / 2;
    if (key != reached_[node].key || is_covered(labels[node], cost, tree.work)) continue;

    const bool is_lit = (key & 1) != 0 && rank[node] >= rank[root];
    const auto place = static_cast<std::uint32_t>(tree.branches.size());
    if (is_lit) tree.branches.push_back({cost, node, reached_[node].parent, reached_[node].link});
    tree.work += core.of(node).size() / 4;
    for (const Link& link : core.of(node)) {
      const std::uint64_t further = 2 * (cost + link.cost) + std::uint64_t{is_lit};
      if (further >= reached_[link.to].key) continue;
      if (further / 2 > most_tagged_cost) {
        tree.has_overflowed = true;
      } else {
        reach(link.to, {further, place, core.place_of(link)});
      }
    }
  }
  for (const Node node : touched_) reached_[node] = {};
  for (const Tagged entry : labels[root]) to_hub_[entry & tag_mask] = far;
  touched_.clear();
  heap_.clear();
  return tree;
}

}  // namespace mazebench::inline algorithms
