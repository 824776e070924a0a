// Returns a shortest path. Fills dead ends with vector instructions in bands of rows, then runs the
// frontier search on what is left. Each search costs at least a few sweeps of the whole grid.
// It loses where little is a short dead end: open ground, many loops, or long corridors.
#include "mazebench/algorithms/parallel/engine/dead_end_filling.hpp"
#include "mazebench/algorithms/parallel/frontier/frontier_search.hpp"

namespace mazebench::solvers {
namespace {

class ParallelFill {
 public:
  explicit ParallelFill(const Setup& setup)
      : grid_(setup.grid),
        lattice_(Lattice::prepared(grid_, flawless_layout(setup.grid, setup.probe), setup.probe)) {}

  Path search(Query query, auto& probe) {
    const auto timer = probe.phase("serial");
    fill_dead_ends(lattice_, PinnedRows(lattice_, lattice_.nodes_at(query)), probe);
    const Lattice pruned = without_filled(lattice_, probe);
    return FrontierSearch(FrontierGraph(pruned)).search(query, probe);
  }

 private:
  BandGrid grid_;
  Lattice lattice_;
};

}  // namespace

SolverInfo parallel_fill() {
  return {.name = "parallel-fill",
          .summary = "vector dead-end filling, then the frontier search",
          .prepare = prepare<ParallelFill>,
          .shortest = true,
          .parallel = true,
          .moves = {Moves::four},
          .expands = "cells filled or expanded"};
}

}  // namespace mazebench::solvers
