// Returns some path. Boost.Graph's depth-first visit on a compressed sparse row graph, which the
// preparation builds. Time is linear in the cells visited. It loses in memory: the graph and the
// search's stack each take tens of bytes a cell.
#include <boost/graph/depth_first_search.hpp>

#include "mazebench/algorithms/boost/csr_graph.hpp"
#include "mazebench/algorithms/solver.hpp"

namespace mazebench::solvers {
namespace {

class BoostDfs {
 public:
  // In the order in which dfs-stack pops neighbours, so that both make the same search.
  explicit BoostDfs(const Setup& setup)
      : csr_(setup.grid, setup.moves, CsrGraph::EdgeOrder::reversed), tree_(csr_.size()) {}

  template <class AnyProbe>
  Path search(Query query, AnyProbe& probe) {
    const auto is_goal = [goal = csr_.vertex(query.goal)](Vertex vertex) { return vertex == goal; };
    return csr_.find_path(tree_, std::array{csr_.vertex(query.start)}, [&] {
      const TreeVisitor<boost::default_dfs_visitor, AnyProbe, decltype(is_goal)> visitor{
          {}, csr_, tree_, is_goal, probe};
      // depth_first_search would go on to vertices that the start cannot reach.
      boost::depth_first_visit(csr_.graph(), csr_.vertex(query.start), visitor, tree_.colours());
    });
  }

 private:
  CsrGraph csr_;
  VisitTree tree_;
};

}  // namespace

SolverInfo boost_dfs() {
  return {.name = "boost-dfs",
          .summary = "Boost.Graph depth-first visit on a CSR graph",
          .prepare = prepare<BoostDfs>,
          .expands = "cells"};
}

}  // namespace mazebench::solvers
