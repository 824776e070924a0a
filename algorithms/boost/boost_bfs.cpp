// Returns a shortest path. Boost.Graph's breadth-first search on a compressed sparse row graph, which the
// preparation builds. Time is linear in the cells nearer than the goal. It loses in memory and in cache
// misses: the graph takes tens of bytes a cell.
#include <boost/graph/breadth_first_search.hpp>

#include "mazebench/algorithms/boost/csr_graph.hpp"
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/goals.hpp"

namespace mazebench::solvers {
namespace {

class BoostBfs {
 public:
  explicit BoostBfs(const Setup& setup) : grid_(setup.grid), csr_(grid_, setup.moves), tree_(csr_.size()) {}

  Path search(Query query, auto& probe) {
    return visit(std::array{csr_.vertex(query.start)}, probe,
                 [goal = csr_.vertex(query.goal)](Vertex vertex) { return vertex == goal; });
  }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    return visit(std::array{csr_.vertex(start)}, probe,
                 [&, set = GoalSet(goals)](Vertex vertex) { return set.contains(csr_.point(vertex)); });
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    DistanceField field = blank_field(grid_);
    const auto distance = [&](Vertex vertex) -> double& { return field[grid_.index_of(csr_.point(vertex))]; };
    for (const Point source : sources) field[grid_.index_of(source)] = 0;
    visit(csr_.vertices(sources), probe, [&](Vertex vertex) {
      if (distance(vertex) > 0) distance(vertex) = distance(tree_.predecessor(vertex)) + 1;
      return false;
    });
    return field;
  }

 private:
  template <class AnyProbe, class IsGoal>
  Path visit(std::span<const Vertex> sources, AnyProbe& probe, const IsGoal& is_goal) {
    return csr_.find_path(tree_, sources, [&] {
      const TreeVisitor<boost::default_bfs_visitor, AnyProbe, IsGoal> visitor{
          {}, csr_, tree_, is_goal, probe};
      boost::queue<Vertex> queue;
      boost::breadth_first_visit(csr_.graph(), sources.begin(), sources.end(), queue, visitor,
                                 tree_.colours());
    });
  }

  const Grid& grid_;
  CsrGraph csr_;
  VisitTree tree_;
};

}  // namespace

SolverInfo boost_bfs() {
  return {.name = "boost-bfs",
          .summary = "Boost.Graph breadth-first search on a CSR graph",
          .prepare = prepare<BoostBfs>,
          .shortest = true,
          .expands = "cells",
          .tasks = {TaskKind::path, TaskKind::nearest, TaskKind::field}};
}

}  // namespace mazebench::solvers
