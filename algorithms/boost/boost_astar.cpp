// Returns a shortest path under any moves. Boost.Graph's A* on a compressed sparse row graph, with the same
// costs and estimate as astar.
// Time is n log n in the cells expanded. It loses by its heap, and by ties that it breaks blindly.
#include <boost/graph/astar_search.hpp>

#include "mazebench/algorithms/boost/weighted_graph.hpp"

namespace mazebench::solvers {
namespace {

template <class Weights>
class BoostAstar {
 public:
  explicit BoostAstar(const Setup& setup)
      : moves_(setup.moves), graph_(setup), priorities_(graph_.csr.size()) {}

  Path search(Query query, auto& probe) { return path_from(query.start, OneGoal{query.goal}, probe); }
  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    return path_from(start, GoalSet(goals), probe);
  }

 private:
  using Distance = typename Weights::Distance;

  Path path_from(Point from, const auto& goals, auto& probe) {
    const CsrGraph& csr = graph_.csr;
    const Vertex start = csr.vertex(from);
    const auto estimate = [&](Vertex vertex) {
      return graph_.weights.estimate(goals.apart(csr.point(vertex), moves_));
    };
    const auto is_goal = [&](Vertex vertex) { return goals.contains(csr.point(vertex)); };
    priorities_[start] = estimate(start);
    return graph_.template find_path<boost::default_astar_visitor>(
        {&start, 1}, probe, is_goal, [&](auto visitor) {
          boost::astar_search_no_init(csr.graph(), start, estimate, visitor, boost::dummy_property_map(),
                                      priorities_.data(), graph_.distances.data(), graph_.weight_map(),
                                      graph_.tree.colours(), graph_.places.data(), std::less<>(),
                                      std::plus<>(), graph_.infinite, Distance{0});
        });
  }

  Moves moves_;
  WeightedGraph<Weights> graph_;
  std::vector<Distance> priorities_;
};

}  // namespace

SolverInfo boost_astar() {
  return {.name = "boost-astar",
          .summary = "Boost.Graph A* on a CSR graph",
          .prepare =
              [](const Setup& setup) {
                return setup.costs.empty() ? prepare<BoostAstar<ExactWeights>>(setup)
                                           : prepare<BoostAstar<CostWeights>>(setup);
              },
          .shortest = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .expands = "cells",
          .costs = true,
          .tasks = {TaskKind::path, TaskKind::nearest}};
}

}  // namespace mazebench::solvers
