// Returns a shortest path under moves 4. Hadlock's search by detours, a word at a time;
// support/detour_search.hpp explains it. It wins where the way needs few steps away from the goal: open
// ground, rooms, caves and scattered walls. It loses in mazes, where each of thousands of levels holds a few
// cells.
#include "mazebench/algorithms/support/detour_search.hpp"

namespace mazebench::solvers {
namespace {

class Detour {
 public:
  explicit Detour(const Setup& setup) : search_(setup.grid) {}

  Path search(Query query, auto& probe) { return search_.search(query, probe).value(); }

 private:
  DetourSearch search_;
};

}  // namespace

SolverInfo detour() {
  return {.name = "detour",
          .summary = "Hadlock's search by detours, a word at a time",
          .prepare = prepare<Detour>,
          .shortest = true,
          .moves = {Moves::four},
          .expands = "cells flooded"};
}

}  // namespace mazebench::solvers
