// Returns a shortest path under any moves. Expands cells in order of their cost from the start, through a
// bucket queue, so time is close to linear in the cells nearer than the goal. With unit costs it loses to
// bfs, which needs a sixteenth of the memory.
#include "mazebench/algorithms/support/best_first.hpp"

namespace mazebench::solvers {

SolverInfo dijkstra() {
  return {.name = "dijkstra",
          .summary = "Dijkstra's search with a bucket queue",
          .prepare = prepare<BestFirst<ConsistentGuide<false>>>,
          .shortest = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .expands = "cells"};
}

}  // namespace mazebench::solvers
