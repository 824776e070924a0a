// Returns some path. Greedy best-first search: it always expands the cell that looks nearest to the goal,
// however far it has come. It expands little where that look is right, and takes long ways round where it is
// not.
//
// J. E. Doran and D. Michie, "Experiments with the Graph Traverser program", Proceedings of the Royal Society
// A 294 (1966).
#include "mazebench/algorithms/support/chosen_guide.hpp"

namespace mazebench::solvers {

SolverInfo greedy() {
  return {.name = "greedy",
          .summary = "best-first search by the estimate alone",
          .prepare =
              [](const Setup& setup) { return prepare_with<BestFirst<ChosenGuide>>(setup, HUGE_VAL, false); },
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .parameters = {heuristic_parameter(), ties_parameter()},
          .expands = "cells"};
}

}  // namespace mazebench::solvers
