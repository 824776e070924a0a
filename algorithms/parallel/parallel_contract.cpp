// Returns a shortest path under any moves. Fills the short dead ends, then shrinks every corridor to one
// link, many at a time, and searches the small graph of junctions; engine/contraction.hpp explains it. The
// first query pays for the whole area, and later ones only for their path. It loses where junctions are
// everywhere, and then hands over to the frontier search, or under octile to jps.
#include "mazebench/algorithms/parallel/engine/contraction.hpp"
#include "mazebench/algorithms/support/lazy_solver.hpp"

namespace mazebench::solvers {
namespace {

class ParallelContract {
 public:
  explicit ParallelContract(const Setup& setup)
      : contraction_(setup.grid, setup.moves, setup.probe),
        general_(general_solver(setup.grid, contraction_.moves())) {}

  Path search(Query query, auto& probe) {
    const auto timer = probe.phase("serial");
    if (std::optional<Path> path = contraction_.search(query, probe)) return std::move(*path);
    return general_.search(query, probe);
  }

 private:
  Contraction contraction_;
  LazySolver general_;
};

}  // namespace

SolverInfo parallel_contract() {
  return {.name = "parallel-contract",
          .summary = "dead-end filling, then corridors contracted in parallel",
          .prepare = prepare<ParallelContract>,
          .shortest = true,
          .parallel = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .expands = "cells filled or walked"};
}

}  // namespace mazebench::solvers
