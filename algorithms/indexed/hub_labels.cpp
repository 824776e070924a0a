#include "mazebench/algorithms/indexed/hub_labels.hpp"

namespace mazebench::inline algorithms {
namespace {

using Way = HubLabels::Way;

// For each branch, the child with the most below it, or 0 for a leaf. Any way to the root runs along few
// chains of these, since it at least doubles its subtree whenever it leaves one.
std::vector<std::uint32_t> heavy_children(const SearchTree& tree) {
  std::vector<std::uint32_t> sizes(tree.branches.size(), 1);
  std::vector<std::uint32_t> heavy(tree.branches.size());
  for (std::uint32_t child = tree.branches.size(); child-- > 1;) {
    const std::uint32_t parent = tree.branches[child].parent;
    sizes[parent] += sizes[child];
    if (heavy[parent] == 0 || sizes[child] > sizes[heavy[parent]]) heavy[parent] = child;
  }
  return heavy;
}

// Takes a way to the parent for each branch, and makes those on a stored chain lead to its top at once.
void store_chains(const SearchTree& tree, std::span<Way> ways, Routes& routes, std::size_t most_cells) {
  const std::vector<std::uint32_t> heavy = heavy_children(tree);
  std::vector<Route> chain;
  for (std::uint32_t first = 1; first < heavy.size() && routes.stored_cells() < most_cells; ++first) {
    const std::uint32_t top = tree.branches[first].parent;
    if (top != 0 && heavy[top] == first) continue;
    chain.clear();
    std::size_t steps = 0;
    for (std::uint32_t at = first; at != 0; at = heavy[at])
      steps += chain.emplace_back(ways[at].route.reversed()).steps;
    // A few links, or long ones, are written as quickly one by one.
    if (chain.size() < 4 || steps > 32 * chain.size() || routes.stored_cells() + steps >= most_cells)
      continue;
    Route from_top{0, Route::ascending, routes.store(chain), 0};
    for (std::uint32_t at = first; at != 0; at = heavy[at]) {
      from_top.steps += ways[at].route.steps;
      ways[at] = {from_top.reversed(), top};
    }
  }
}

}  // namespace

HubLabels lay_out_labels(const std::vector<SearchTree>& trees, Routes& routes, std::uint32_t first_link,
                         std::size_t most_cells) {
  // Every node is a hub.
  std::vector<std::uint32_t> lengths(trees.size());
  for (const SearchTree& tree : trees) {
    for (const SearchTree::Branch& branch : tree.branches) ++lengths[branch.node];
  }
  HubLabels labels{Lists<Tagged>::sized(trees.size(), [&](Node node) { return lengths[node]; }), {}};
  labels.ways.resize(labels.entries.items.size());

  std::vector<std::uint32_t> next_entry = labels.entries.first;
  std::vector<std::uint32_t> entry_of_branch;
  std::vector<Way> ways;
  for (Node hub = 0; hub < trees.size(); ++hub) {
    const auto& branches = trees[hub].branches;
    ways.assign(1, {{}, no_node});
    for (const SearchTree::Branch& branch : std::span(branches).subspan(1))
      ways.push_back({routes.of(first_link + branch.link).reversed(), branch.parent});
    store_chains(trees[hub], ways, routes, most_cells);

    entry_of_branch.clear();
    for (std::size_t i = 0; i < branches.size(); ++i) {
      const std::uint32_t entry = entry_of_branch.emplace_back(next_entry[branches[i].node]++);
      labels.entries.items[entry] = branches[i].cost << tag_bits | hub;
      labels.ways[entry] = {ways[i].route, i == 0 ? no_node : entry_of_branch[ways[i].next]};
    }
    labels.most_cost = std::max(labels.most_cost, branches.back().cost);
  }
  return labels;
}

}  // namespace mazebench::inline algorithms
