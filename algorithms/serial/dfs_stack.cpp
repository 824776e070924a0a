// Returns some path. Depth-first search that pushes every neighbour inside the grid, and looks at it only
// when it is popped. Time is linear in the cells visited. It loses in memory: the stack holds up to
// one entry for each neighbour of each cell on the current path.
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/cell_map.hpp"
#include "mazebench/algorithms/support/extents.hpp"

namespace mazebench::solvers {
namespace {

class StackDfs {
 public:
  explicit StackDfs(const Setup& setup) : map_(setup.grid), moves_(setup.moves) {}

  Path search(Query query, auto& probe) {
    const std::vector<Cell> cells =
        with_directions(moves_, [&](auto directions) { return dive<directions>(query, probe); });
    Path path = reserve_path(cells.size());
    for (const Cell cell : cells) path.push_back(map_.point(cell));
    return path;
  }

 private:
  struct Entry {
    Cell cell;
    std::uint32_t depth;
  };

  template <unsigned Directions>
  std::vector<Cell> dive(Query query, auto& probe) {
    const std::uint8_t mark = map_.begin_search();
    const std::array<Cell, 8> offsets = map_.offsets();
    const Cell goal = map_.cell(query.goal);
    std::uint8_t* bytes = map_.bytes();
    std::vector<Entry> stack{{map_.cell(query.start), 0}};
    std::vector<Cell> current_path;
    std::size_t visited = 0;
    Extents<std::remove_reference_t<decltype(probe)>> extents;
    while (!stack.empty()) {
      const auto [cell, depth] = stack.back();
      stack.pop_back();
      if (bytes[cell] >= mark) continue;
      bytes[cell] = mark;
      ++visited;
      extents.note(stack.size() + 1, depth);
      probe.expand(map_.point(cell));
      current_path.resize(depth);
      current_path.push_back(cell);
      if (cell == goal) break;
      for (unsigned direction = 0; direction < Directions; ++direction) {
        const Cell next = cell + offsets[direction];
        if (bytes[next] != CellMap::outside) stack.push_back({next, depth + 1});
      }
    }
    extents.report(probe);
    map_.end_search(query.start, visited);
    if (bytes[goal] != mark) current_path.clear();
    return current_path;
  }

  CellMap map_;
  Moves moves_;
};

}  // namespace

SolverInfo dfs_stack() {
  return {.name = "dfs-stack",
          .summary = "depth-first search with an explicit stack",
          .prepare = prepare<StackDfs>,
          .expands = "cells"};
}

}  // namespace mazebench::solvers
