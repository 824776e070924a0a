// Returns a shortest path. Fills the short dead ends, then shrinks every corridor to one link, many at a
// time, and searches the small graph of junctions. The work is linear in the grid and nearly all of it is
// parallel, however long the corridors are. It loses where junctions are everywhere; it then hands over
// to the frontier search.
#include "mazebench/algorithms/parallel/engine/contraction.hpp"
#include "mazebench/algorithms/parallel/engine/frontier_search.hpp"

namespace mazebench::solvers {
namespace {

class ParallelContract {
 public:
  explicit ParallelContract(const Setup& setup)
      : lattice_(Lattice::of(setup.grid, NodeLayout::of(setup.grid))) {}

  Path search(Query query, auto& probe) const {
    if (query.start == query.goal) return {query.start};
    std::optional<BitPlane> alive;
    if (std::optional<Path> path = search_contracted(lattice_, query, alive, probe)) return std::move(*path);
    const Lattice pruned = without_filled(lattice_, alive.value(), probe);
    return FrontierSearch<LatticeTerrain>({pruned}).search(query, probe);
  }

 private:
  Lattice lattice_;
};

}  // namespace

SolverInfo parallel_contract() {
  return {.name = "parallel-contract",
          .summary = "dead-end filling, then corridors contracted in parallel",
          .prepare = prepare<ParallelContract>,
          .shortest = true,
          .parallel = true,
          .moves = {Moves::four}};
}

}  // namespace mazebench::solvers
