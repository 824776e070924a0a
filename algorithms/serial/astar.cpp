// Returns a shortest path under any moves. Dijkstra's search, guided by the distance to the goal over open
// ground; ties go to the newest cell. On open maps it expands little more than the path. It loses in
// mazes, where that distance says nothing.
#include "mazebench/algorithms/support/best_first.hpp"

namespace mazebench::solvers {

SolverInfo astar() {
  return {.name = "astar",
          .summary = "A* with exact costs and a bucket queue",
          .prepare = prepare<BestFirst<true>>,
          .shortest = true,
          .moves = {Moves::four, Moves::eight, Moves::octile}};
}

}  // namespace mazebench::solvers
