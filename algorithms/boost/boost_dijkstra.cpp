// Returns shortest paths and fields under any moves and costs. Boost.Graph's Dijkstra's search on a
// compressed sparse row graph. Time is n log n in the cells expanded. It loses by its heap, and by the size
// of its graph.
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include "mazebench/algorithms/boost/weighted_graph.hpp"

namespace mazebench::solvers {
namespace {

template <class Weights>
class BoostDijkstra {
 public:
  explicit BoostDijkstra(const Setup& setup)
      : grid_(setup.grid), graph_(setup), heap_places_(graph_.csr.size()) {}

  Path search(Query query, auto& probe) {
    return visit(std::array{graph_.csr.vertex(query.start)}, probe,
                 [goal = graph_.csr.vertex(query.goal)](Vertex vertex) { return vertex == goal; });
  }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    return visit(std::array{graph_.csr.vertex(start)}, probe,
                 [&, set = GoalSet(goals)](Vertex vertex) { return set.contains(graph_.csr.point(vertex)); });
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    DistanceField field = blank_field(grid_);
    visit(graph_.csr.vertices(sources), probe, [&](Vertex vertex) {
      field[grid_.index_of(graph_.csr.point(vertex))] = graph_.weights.length(graph_.distances[vertex]);
      return false;
    });
    return field;
  }

 private:
  using Distance = typename Weights::Distance;

  // The parts of dijkstra_shortest_paths_no_init, which would fill an array for the whole graph in each
  // query.
  Path visit(std::span<const Vertex> sources, auto& probe, const auto& is_goal) {
    return graph_.template find_path<boost::default_dijkstra_visitor>(
        sources, probe, is_goal, [&](auto visitor) {
          Distance* const distances = graph_.distances.data();
          boost::d_ary_heap_indirect<Vertex, 4, Vertex*, Distance*, std::less<>> heap(distances,
                                                                                      heap_places_.data());
          const auto weights = graph_.weight_map();
          const boost::detail::dijkstra_bfs_visitor<
              decltype(visitor), decltype(heap), std::decay_t<decltype(weights)>, boost::dummy_property_map,
              Distance*, std::plus<>, std::less<>>
              relaxing(visitor, heap, weights, {}, distances, {}, {}, 0);
          boost::breadth_first_visit(graph_.csr.graph(), sources.begin(), sources.end(), heap, relaxing,
                                     graph_.tree.colours());
        });
  }

  const Grid& grid_;
  WeightedGraph<Weights> graph_;
  std::vector<Vertex> heap_places_;
};

}  // namespace

SolverInfo boost_dijkstra() {
  return {.name = "boost-dijkstra",
          .summary = "Boost.Graph Dijkstra's search on a CSR graph",
          .prepare =
              [](const Setup& setup) {
                return setup.costs.empty() ? prepare<BoostDijkstra<ExactWeights>>(setup)
                                           : prepare<BoostDijkstra<CostWeights>>(setup);
              },
          .shortest = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .expands = "cells",
          .costs = true,
          .tasks = {TaskKind::path, TaskKind::nearest, TaskKind::field}};
}

}  // namespace mazebench::solvers
