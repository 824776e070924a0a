// Which nodes become the next hubs: those that lie on the most shortest paths that no hub covers yet.
//
// D. Delling, A. V. Goldberg, T. Pajor and R. F. Werneck, "Robust distance queries on massive networks", ESA
// 2014.
#pragma once

#include "mazebench/algorithms/indexed/pruned_search.hpp"

namespace mazebench::inline algorithms {

// The trees are a sample of those paths. Returns `count` of the candidates, the best first.
std::vector<Node> choose_hubs(const std::vector<SearchTree>& sample, const std::vector<Node>& candidates,
                              Node nodes, std::size_t count);

}  // namespace mazebench::inline algorithms
