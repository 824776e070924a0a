// Returns a shortest path. Boost.Graph's breadth-first search on a grid_graph, with the walls hidden by a
// filtered_graph, so that no edges are stored. Time is linear in the cells nearer than the goal.
// It loses by the arithmetic that grid_graph does for each edge.
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/graph/grid_graph.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "mazebench/algorithms/boost/visit_tree.hpp"
#include "mazebench/algorithms/solver.hpp"

namespace mazebench::solvers {
namespace {

using GridGraph = boost::grid_graph<2, int, int>;
using Site = GridGraph::vertex_descriptor;
using Edge = std::pair<Site, Site>;

Point to_point(Site site) { return {site[0], site[1]}; }
Site to_site(Point p) { return {{p.x, p.y}}; }

// grid_graph has no diagonals, so moves 8 need an incidence graph of our own. The filter bounds it,
// and Boost.Graph knows the ends of an edge that is a pair.
struct KingGraph {
  struct EdgeFrom {
    Site site;
    Edge operator()(Point step) const { return {site, to_site(to_point(site) + step)}; }
  };
  using vertex_descriptor = Site;
  using edge_descriptor = Edge;
  using out_edge_iterator = boost::transform_iterator<EdgeFrom, const Point*, Edge, Edge>;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::disallow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;
  using degree_size_type = std::size_t;

  friend auto out_edges(Site site, const KingGraph&) {
    return std::pair(out_edge_iterator(all_steps.data(), {site}),
                     out_edge_iterator(all_steps.data() + all_steps.size(), {site}));
  }
};

struct IsOpen {
  const Grid* grid = nullptr;
  bool operator()(Site site) const { return grid->is_open(to_point(site)); }
};

struct Numbering {
  Vertex width;
  Vertex operator()(Site site) const { return site[1] * width + site[0]; }
  Point operator()(Vertex vertex) const {
    return {static_cast<int>(vertex % width), static_cast<int>(vertex / width)};
  }
};

template <class AnyProbe>
struct Visitor : boost::default_bfs_visitor {
  void tree_edge(const Edge& edge, const auto&) const {
    tree.record(number(edge.second), number(edge.first));
  }
  void discover_vertex(Site site, const auto&) const {
    probe.expand(to_point(site));
    if (to_point(site) == goal) throw GoalReached{number(site)};
  }

  VisitTree& tree;
  Numbering number;
  Point goal;
  AnyProbe& probe;
};

class BoostImplicitBfs {
 public:
  explicit BoostImplicitBfs(const Setup& setup)
      : grid_(setup.grid), moves_(setup.moves), tree_(grid_.cells()) {
    if (grid_.cells() > std::numeric_limits<int>::max() / 4)
      throw InputError("the grid has too many edges for a 32-bit graph");
  }

  Path search(Query query, auto& probe) {
    if (rules_of(moves_).has_diagonals) return search_in(KingGraph{}, query, probe);
    // grid_graph reads out of bounds on a side of 1. The filter hides the added cells.
    return search_in(GridGraph(to_site({std::max(2, grid_.width()), std::max(2, grid_.height())})), query,
                     probe);
  }

 private:
  template <class Graph, class AnyProbe>
  Path search_in(const Graph& all_cells, Query query, AnyProbe& probe) {
    const boost::filtered_graph<Graph, boost::keep_all, IsOpen> open_cells(all_cells, {}, IsOpen{&grid_});
    const Numbering number{static_cast<Vertex>(grid_.width())};
    const auto colours = boost::make_function_property_map<Site>(
        [number, colours = tree_.colours()](Site site) -> VertexColour& { return colours[number(site)]; });
    return tree_.find_path(std::array{number(to_site(query.start))}, number, [&] {
      boost::queue<Site> queue;
      boost::breadth_first_visit(open_cells, to_site(query.start), queue,
                                 Visitor<AnyProbe>{{}, tree_, number, query.goal, probe}, colours);
    });
  }

  const Grid& grid_;
  Moves moves_;
  VisitTree tree_;
};

}  // namespace

SolverInfo boost_bfs_implicit() {
  return {.name = "boost-bfs-implicit",
          .summary = "Boost.Graph breadth-first search on a filtered grid_graph",
          .prepare = prepare<BoostImplicitBfs>,
          .shortest = true,
          .expands = "cells"};
}

}  // namespace mazebench::solvers
