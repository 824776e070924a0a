// Hub labels for the core. Each node lists its costs to a few hubs, such that any two nodes share a hub that
// lies on a shortest path between them. Crossing the core then takes no search, only a pass over some lists.
//
// I. Abraham, D. Delling, A. V. Goldberg and R. F. Werneck, "A hub-based labeling algorithm for shortest
// paths in road networks", SEA 2011.
#pragma once

#include "mazebench/algorithms/indexed/pruned_search.hpp"
#include "mazebench/algorithms/indexed/routes.hpp"

namespace mazebench::inline algorithms {

struct HubLabels {
  // The way from an entry's node to its hub: along a route, and on from the entry of the node at its end.
  struct Way {
    Route route;
    std::uint32_t next;  // no_node at the hub
  };

  Lists<Tagged> entries;
  std::vector<Way> ways;  // one for each entry
  Cost most_cost = 0;

  void parts(auto& file) { file(entries, ways, most_cost); }
};

// Turns the hubs' trees into labels. Their links are numbered from `first_link` among the routes. Runs of
// short links are stored there as one route, until it has `most_cells`.
HubLabels lay_out_labels(const std::vector<SearchTree>& trees, Routes& routes, std::uint32_t first_link,
                         std::size_t most_cells);

}  // namespace mazebench::inline algorithms
