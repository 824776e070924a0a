// Returns a shortest path under any moves. Boost.Graph's A* on a compressed sparse row graph, with the same
// exact costs and estimate as astar, and with nothing initialised for vertices that a query never sees.
// Time is n log n in the cells expanded. It loses by its heap, and by ties that it breaks blindly.
#include <boost/graph/astar_search.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <boost/range/iterator_range.hpp>

#include "mazebench/algorithms/boost/csr_graph.hpp"
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/costs.hpp"
#include "mazebench/algorithms/support/search_counts.hpp"

namespace mazebench::solvers {
namespace {

using Graph = CsrGraph::Graph;
using Edge = Graph::edge_descriptor;
constexpr Cost infinite = ~Cost{0};

template <class AnyProbe>
struct Visitor : boost::default_astar_visitor {
  void discover_vertex(Vertex vertex, const Graph&) const {
    places[vertex] = static_cast<Vertex>(seen.size());
    seen.push_back(vertex);
    counts.pushes += 1;
  }
  void examine_edge(Edge, const Graph&) const { counts.generated += 1; }
  // Boost calls this when it puts an expanded vertex back in the queue.
  void black_target(Edge, const Graph&) const {
    counts.pushes += 1;
    counts.reexpanded += 1;
  }
  void edge_relaxed(Edge edge, const Graph& graph) const {
    tree.record(target(edge, graph), source(edge, graph));
  }
  void examine_vertex(Vertex vertex, const Graph&) const {
    probe.expand(csr.point(vertex));
    counts.pops += 1;
    if (vertex == goal) throw GoalReached{};
  }

  const CsrGraph& csr;
  VisitTree& tree;
  std::vector<Vertex>& seen;
  Vertex* places;
  Vertex goal;
  AnyProbe& probe;
  SearchCounts<AnyProbe>& counts;
};

class BoostAstar {
 public:
  explicit BoostAstar(const Setup& setup)
      : csr_(setup.grid, setup.moves),
        diagonal_(diagonal_cost(setup.moves)),
        tree_(csr_.size()),
        costs_(csr_.size(), infinite),
        priorities_(csr_.size()),
        places_(csr_.size()) {
    weights_.reserve(num_edges(csr_.graph()));
    for (const Edge edge : boost::make_iterator_range(edges(csr_.graph()))) {
      const Point step = csr_.point(target(edge, csr_.graph())) - csr_.point(source(edge, csr_.graph()));
      weights_.push_back(static_cast<std::uint32_t>(open_ground_cost(step, diagonal_)));
    }
  }

  template <class AnyProbe>
  Path search(Query query, AnyProbe& probe) {
    const Vertex start = csr_.vertex(query.start);
    const auto estimate = [&](Vertex vertex) {
      return open_ground_cost(query.goal - csr_.point(vertex), diagonal_);
    };
    const auto weight = boost::make_function_property_map<Edge>(
        [weights = weights_.data()](Edge edge) -> Cost { return weights[edge.idx]; });
    SearchCounts<AnyProbe> counts;
    Path path = csr_.find_path(tree_, query, [&] {
      costs_[start] = 0;
      priorities_[start] = estimate(start);
      boost::astar_search_no_init(
          csr_.graph(), start, estimate,
          Visitor<AnyProbe>{{}, csr_, tree_, seen_, places_.data(), csr_.vertex(query.goal), probe, counts},
          boost::dummy_property_map(), priorities_.data(), costs_.data(), weight, tree_.colours(),
          places_.data(), std::less<>(), std::plus<>(), infinite, Cost{0});
    });
    for (const Vertex vertex : seen_) costs_[vertex] = infinite;
    seen_.clear();
    counts.report(probe);
    return path;
  }

 private:
  CsrGraph csr_;
  Cost diagonal_;
  VisitTree tree_;
  std::vector<std::uint32_t> weights_;
  std::vector<Cost> costs_;
  std::vector<Cost> priorities_;
  std::vector<Vertex> seen_;
  // Of each vertex in `seen_`. They serve as Boost's vertex index, since every call allocates an array as
  // long as the greatest index that it meets.
  std::vector<Vertex> places_;
};

}  // namespace

SolverInfo boost_astar() {
  return {.name = "boost-astar",
          .summary = "Boost.Graph A* on a CSR graph",
          .prepare = prepare<BoostAstar>,
          .shortest = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .expands = "cells"};
}

}  // namespace mazebench::solvers
