// Returns a shortest path. Breadth-first search from both ends on blocks of 8x8 nodes, each one word that
// grows by shifts. The ends run side by side for many levels between barriers, and further threads share a
// wide frontier by strips. Time is linear in the blocks expanded. It gains least in long corridors, where
// a block holds one node of the frontier and only two threads have work.
#include "mazebench/algorithms/parallel/engine/frontier_search.hpp"

namespace mazebench::solvers {
namespace {

template <unsigned Directions>
struct OnCells : FrontierSearch<CellTerrain<Directions>> {
  explicit OnCells(const Setup& setup)
      : FrontierSearch<CellTerrain<Directions>>({setup.grid}, setup.parameters.integer("grain")) {}
};

class OnRooms {
 public:
  OnRooms(const Setup& setup, NodeLayout layout)
      : grid_(setup.grid),
        lattice_(Lattice::prepared(grid_, layout, setup.probe)),
        search_({lattice_}, setup.parameters.integer("grain")) {}

  Path search(Query query, auto& probe) { return search_.search(query, probe); }

 private:
  BandGrid grid_;
  Lattice lattice_;
  FrontierSearch<LatticeTerrain> search_;
};

std::unique_ptr<Solver> prepare_for_grid(const Setup& setup) {
  if (setup.moves == Moves::eight) return prepare<OnCells<8>>(setup);
  const NodeLayout layout = flawless_layout(setup.grid, setup.probe);
  return layout.pitch == 2 ? prepare_with<OnRooms>(setup, layout) : prepare<OnCells<4>>(setup);
}

}  // namespace

SolverInfo parallel_frontier() {
  return {.name = "parallel-frontier",
          .summary = "bit-parallel block search from both ends",
          .prepare = prepare_for_grid,
          .shortest = true,
          .parallel = true,
          .parameters = {{"grain", "least frontier, in blocks, that more than two threads share",
                          Parameter::Kind::integer, default_frontier_grain, 1, 1e9}},
          .expands = "cells"};
}

}  // namespace mazebench::solvers
