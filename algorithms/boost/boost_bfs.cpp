// Returns a shortest path. Boost.Graph's breadth-first search on a compressed sparse row graph, which the
// preparation builds. Time is linear in the cells nearer than the goal. It loses in memory and in cache
// misses: the graph takes tens of bytes a cell.
#include <boost/graph/breadth_first_search.hpp>

#include "mazebench/algorithms/boost/csr_graph.hpp"
#include "mazebench/algorithms/solver.hpp"

namespace mazebench::solvers {
namespace {

class BoostBfs {
 public:
  explicit BoostBfs(const Setup& setup) : csr_(setup.grid, setup.moves), tree_(csr_.size()) {}

  template <class AnyProbe>
  Path search(Query query, AnyProbe& probe) {
    return csr_.find_path(tree_, query, [&] {
      const TreeVisitor<boost::default_bfs_visitor, AnyProbe> visitor{
          {}, csr_, tree_, csr_.vertex(query.goal), probe};
      boost::queue<Vertex> queue;
      boost::breadth_first_visit(csr_.graph(), csr_.vertex(query.start), queue, visitor, tree_.colours());
    });
  }

 private:
  CsrGraph csr_;
  VisitTree tree_;
};

}  // namespace

SolverInfo boost_bfs() {
  return {.name = "boost-bfs",
          .summary = "Boost.Graph breadth-first search on a CSR graph",
          .prepare = prepare<BoostBfs>,
          .shortest = true,
          .expands = "cells"};
}

}  // namespace mazebench::solvers
