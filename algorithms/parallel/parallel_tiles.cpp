// Returns shortest paths and fields under any moves and costs. It relaxes tiles of 32x32 cells with vector
// instructions, many side by side (tiles/tile_search.hpp). Time is linear in the tiles nearer than the goal,
// times the turns that paths take in one. So it loses in mazes of thin corridors.
#include <cmath>

#include "mazebench/algorithms/parallel/tiles/tiles_first.hpp"

namespace mazebench::solvers {

SolverInfo parallel_tiles() {
  return {.name = "parallel-tiles",
          .summary = "vector sweeps of many tiles at a time",
          .prepare = [](const Setup& setup) { return prepare_with<TilesFirst>(setup, "dijkstra", HUGE_VAL); },
          .shortest = true,
          .parallel = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .expands = "cells, once for each visit to their tile",
          .costs = true,
          .tasks = {TaskKind::path, TaskKind::nearest, TaskKind::field}};
}

}  // namespace mazebench::solvers
