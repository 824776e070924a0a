// Pruned landmark labelling. The nodes become hubs one after another, and a search from each labels the nodes
// whose shortest paths to it pass no earlier hub.
//
// T. Akiba, Y. Iwata and Y. Yoshida, "Fast exact shortest-path distance queries on large networks by pruned
// landmark labeling", SIGMOD 2013.
#pragma once

#include "mazebench/algorithms/indexed/pruned_search.hpp"

namespace mazebench::inline algorithms {

// Each hub's search, in their order. Nothing if they would pass either budget, or if a cost or a node's
// number does not fit an entry.
std::optional<std::vector<SearchTree>> grow_hub_trees(const Lists<Link>& core, std::uint64_t most_work,
                                                      std::uint64_t most_entries);

}  // namespace mazebench::inline algorithms
