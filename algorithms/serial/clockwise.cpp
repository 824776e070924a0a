// Returns some path. Clockwise backtracking that marks the cells it has visited. Time is linear in those.
// It loses on open ground, where its path winds through most of the grid.
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/clockwise_search.hpp"

namespace mazebench::solvers {
namespace {

class Clockwise {
 public:
  explicit Clockwise(const Setup& setup) : map_(setup.grid), moves_(setup.moves) {}

  Path search(Query query, auto& probe) {
    std::size_t visited = 0;
    const auto enter = [&visited, mark = map_.begin_search(), bytes = map_.bytes()](Cell cell) {
      if (bytes[cell] >= mark) return false;
      bytes[cell] = mark;
      ++visited;
      return true;
    };
    Path path = clockwise_search(map_, moves_, query, enter, probe);
    map_.end_search(query.start, visited);
    return path;
  }

 private:
  CellMap map_;
  Moves moves_;
};

}  // namespace

SolverInfo clockwise() {
  return {.name = "clockwise",
          .summary = "clockwise backtracking with marks",
          .prepare = prepare<Clockwise>,
          .expands = "cells"};
}

}  // namespace mazebench::solvers
