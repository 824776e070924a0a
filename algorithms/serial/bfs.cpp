// Returns a shortest path. Breadth-first search with one byte a cell, a ring queue and no branch for each
// neighbour: the tuned serial baseline. Time is linear in the cells nearer than the goal.
// It loses where the goal is far, because it visits nearly everything, one cell at a time.
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/ring_queue.hpp"

namespace mazebench::solvers {
namespace {

class Bfs {
 public:
  explicit Bfs(const Setup& setup) : map_(setup.grid), moves_(setup.moves) {}

  Path search(Query query, auto& probe) {
    const bool found =
        with_directions(moves_, [&](auto directions) { return flood<directions>(query, probe); });
    return found ? map_.path_to(query.goal, query.start) : Path{};
  }

 private:
  template <unsigned Directions>
  bool flood(Query query, auto& probe) {
    const std::uint8_t mark = map_.begin_search();
    const std::array<Cell, 8> offsets = map_.offsets();
    const Cell goal = map_.cell(query.goal);
    std::uint8_t* bytes = map_.bytes();
    bytes[map_.cell(query.start)] = mark;
    RingQueue queue(slots_, map_.cell(query.start));
    while (queue.size() > 0) {
      const Cell cell = queue.pop();
      probe.expand(map_.point(cell));
      if (cell == goal) break;
      queue.visit_neighbours<Directions>(cell, bytes, offsets, mark, mark);
    }
    map_.end_search(query.start, queue.popped());
    return bytes[goal] >= mark;
  }

  CellMap map_;
  Moves moves_;
  std::vector<Cell> slots_;
};

}  // namespace

SolverInfo bfs() {
  return {.name = "bfs",
          .summary = "tuned breadth-first search, the serial baseline",
          .prepare = prepare<Bfs>,
          .shortest = true,
          .expands = "cells"};
}

}  // namespace mazebench::solvers
