// A contraction hierarchy over the graph of corners, as far up as it is cheap.
//
// To contract a node is to take it out, and to join each two of its neighbours by a shortcut unless another
// way between them is as short. Distances among the rest do not change. So a shortest path always climbs by
// the links that nodes had when they were taken out, may cross the core that is left, and comes down the same
// way.
//
// Dead ends and corridors are the cheapest nodes. So the trees that hang off a maze's loops need no code of
// their own, and a perfect maze contracts to nothing.
//
// R. Geisberger, P. Sanders, D. Schultes and D. Delling, "Contraction hierarchies: faster and simpler
// hierarchical routing in road networks", WEA 2008.
#pragma once

#include "mazebench/algorithms/indexed/graph.hpp"

namespace mazebench::inline algorithms {

// Nodes are numbered in the order of their contraction, with the core last.
struct Hierarchy {
  std::vector<Node> node_of_corner;
  std::vector<Point> cells;
  // A contracted node's links all lead up. A core node has one to each of its neighbours in the core.
  Lists<Link> links;
  Node first_core = 0;

  void parts(auto& file) { file(node_of_corner, cells, links, first_core); }
};

// Contraction stops at the first of these that it reaches.
struct ContractionLimits {
  std::uint64_t work;  // about the links looked at
  std::uint64_t links;
  std::uint64_t core_nodes;
  // A dense graph with no more nodes than this is left whole, since a climb in it would be wide.
  std::uint64_t dense_nodes;
};

// Nothing if the graph alone has too many links.
std::optional<Hierarchy> contract(const Grid& grid, Moves moves, const ContractionLimits& limits);

}  // namespace mazebench::inline algorithms
