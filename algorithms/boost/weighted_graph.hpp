// What Boost.Graph's A* and Dijkstra's search share: a graph with weights, and a search's state. Nothing is
// initialised for vertices that a query never sees.
#pragma once

#include <boost/property_map/function_property_map.hpp>
#include <boost/range/iterator_range.hpp>

#include "mazebench/algorithms/boost/csr_graph.hpp"
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/goals.hpp"
#include "mazebench/algorithms/support/search_counts.hpp"
#include "mazebench/algorithms/support/step_units.hpp"

namespace mazebench::inline algorithms {

// Without costs, the exact whole numbers of astar.
struct ExactWeights {
  using Distance = Cost;
  using Weight = std::uint32_t;

  explicit ExactWeights(const Setup& setup) : diagonal(diagonal_cost(setup.moves)) {}
  Weight of_step(Point, Point step) const { return static_cast<Weight>(estimate(step)); }
  Distance estimate(Point apart) const { return open_ground_cost(apart, diagonal); }
  static double length(Distance distance) { return static_cast<double>(distance) / straight_cost; }

  Cost diagonal;
};

struct CostWeights {
  using Distance = double;
  using Weight = double;

  explicit CostWeights(const Setup& setup) : costs(setup.costs), units(setup.problem()) {}
  Weight of_step(Point from, Point step) const { return units.of_step(costs, from, step); }
  Distance estimate(Point apart) const { return costs.least() * units.over_open_ground(apart); }
  double length(Distance distance) const { return distance / units.unit; }

  CellCosts costs;
  StepUnits units;
};

template <class Weights>
struct WeightedGraph {
  using Graph = CsrGraph::Graph;
  using Edge = Graph::edge_descriptor;
  using Distance = typename Weights::Distance;

  static constexpr Distance infinite = std::numeric_limits<Distance>::max();

  // On top of one of Boost's empty visitors. The search ends where is_goal(vertex) holds.
  template <class Base, class AnyProbe, class IsGoal>
  struct Visitor : Base {
    void discover_vertex(Vertex vertex, const Graph&) const {
      own.places[vertex] = static_cast<Vertex>(own.seen.size());
      own.seen.push_back(vertex);
      counts.pushes += 1;
    }

    void examine_edge(Edge, const Graph&) const { counts.generated += 1; }

    void edge_relaxed(Edge edge, const Graph& graph) const {
      const Vertex reached = target(edge, graph);
      own.tree.record(reached, source(edge, graph));
      if (own.tree.colours()[reached] != VertexColour::black) return;
      counts.pushes += 1;
      counts.reexpanded += 1;
    }

    void examine_vertex(Vertex vertex, const Graph&) const {
      probe.expand(own.csr.point(vertex));
      counts.pops += 1;
      if (is_goal(vertex)) throw GoalReached{vertex};
    }

    WeightedGraph& own;
    const IsGoal& is_goal;
    AnyProbe& probe;
    SearchCounts<AnyProbe>& counts;
  };

  explicit WeightedGraph(const Setup& setup)
      : weights(setup),
        csr(setup.grid, setup.moves),
        tree(csr.size()),
        distances(csr.size(), infinite),
        places(csr.size()) {
    edge_weights.reserve(num_edges(csr.graph()));
    for (const Edge edge : boost::make_iterator_range(edges(csr.graph()))) {
      const Point from = csr.point(source(edge, csr.graph()));
      edge_weights.push_back(weights.of_step(from, csr.point(target(edge, csr.graph())) - from));
    }
  }

  auto weight_map() const {
    return boost::make_function_property_map<Edge>(
        [all = edge_weights.data()](Edge edge) -> Distance { return all[edge.idx]; });
  }

  // Calls search(visitor), and returns the path to the goal at which that ended.
  template <class Base, class AnyProbe, class IsGoal>
  Path find_path(std::span<const Vertex> sources, AnyProbe& probe, const IsGoal& is_goal, auto search) {
    SearchCounts<AnyProbe> counts;
    for (const Vertex source : sources) distances[source] = 0;
    Path path = csr.find_path(
        tree, sources, [&] { search(Visitor<Base, AnyProbe, IsGoal>{{}, *this, is_goal, probe, counts}); });
    for (const Vertex vertex : seen) distances[vertex] = infinite;
    seen.clear();
    counts.report(probe);
    return path;
  }

  Weights weights;
  CsrGraph csr;
  VisitTree tree;
  std::vector<typename Weights::Weight> edge_weights;
  std::vector<Distance> distances;
  std::vector<Vertex> seen;
  // Of each vertex in `seen`. They serve as Boost's vertex index, since every call allocates an array as long
  // as the greatest index that it meets.
  std::vector<Vertex> places;
};

}  // namespace mazebench::inline algorithms
