// Returns a shortest path. Fills dead ends with vector instructions in bands of rows, then runs the
// frontier search on what is left. Each search costs at least a few sweeps of the whole grid.
// It loses where little is a short dead end: open ground, many loops, or long corridors.
#include "mazebench/algorithms/parallel/engine/dead_end_filling.hpp"
#include "mazebench/algorithms/parallel/engine/frontier_search.hpp"

namespace mazebench::solvers {
namespace {

class ParallelFill {
 public:
  explicit ParallelFill(const Setup& setup) : lattice_(Lattice::of(setup.grid, NodeLayout::of(setup.grid))) {}

  Path search(Query query, auto& probe) const {
    const Lattice pruned =
        without_filled(lattice_, fill_dead_ends(lattice_, lattice_.nodes_at(query), probe), probe);
    return FrontierSearch<LatticeTerrain>({pruned}).search(query, probe);
  }

 private:
  Lattice lattice_;
};

}  // namespace

SolverInfo parallel_fill() {
  return {.name = "parallel-fill",
          .summary = "vector dead-end filling, then the frontier search",
          .prepare = prepare<ParallelFill>,
          .shortest = true,
          .parallel = true,
          .moves = {Moves::four}};
}

}  // namespace mazebench::solvers
