// Returns a shortest path. The textbook level-synchronous search: threads share out each level of the
// frontier, claim cells by compare-and-swap, and meet at a barrier. It is the control for the other parallel
// solvers. It loses in mazes, whose levels are too narrow to pay for the barrier.
#include <atomic>

#include "mazebench/algorithms/support/cell_map.hpp"
#include "mazebench/algorithms/support/tasks.hpp"

namespace mazebench::solvers {
namespace {

class ParallelBfs {
 public:
  explicit ParallelBfs(const Setup& setup)
      : map_(setup.grid), moves_(setup.moves), grain_(setup.parameters.integer("grain")) {
    // One thread fills the map, eight cells in a step.
    if (setup.probe != nullptr) setup.probe->add_work(setup.grid.cells() / 8);
  }

  Path search(Query query, auto& probe) {
    const bool found =
        with_directions(moves_, [&](auto directions) { return flood<directions>(query, probe); });
    return found ? map_.path_to(query.goal, query.start) : Path{};
  }

 private:
  // Each piece of a level fills a list of its own, on a cache line of its own.
  struct alignas(64) Found {
    std::vector<Cell> cells;
  };

  template <unsigned Directions>
  bool flood(Query query, auto& probe) {
    const std::uint8_t mark = map_.begin_search();
    const Cell goal = map_.cell(query.goal);
    std::vector<Cell> level{map_.cell(query.start)};
    std::vector<Found> found(1);
    map_.bytes()[level[0]] = mark;
    std::size_t depth = 0;
    for (; !level.empty() && map_.bytes()[goal] < mark; ++depth) {
      if (level.size() < 2 * grain_) {
        expand<Directions, false>(level, mark, found[0].cells, probe);
        level.swap(found[0].cells);
        continue;
      }
      const std::size_t pieces = (level.size() + grain_ - 1) / grain_;
      if (found.size() < pieces) found.resize(pieces);
      for_each_piece(level.size(), grain_, true, probe, [&](std::size_t begin, std::size_t end, auto& own) {
        expand<Directions, true>(std::span(level).subspan(begin, end - begin), mark,
                                 found[begin / grain_].cells, own);
      });
      level.clear();
      for (const Found& piece : std::span(found).first(pieces))
        level.insert(level.end(), piece.cells.begin(), piece.cells.end());
    }
    map_.end_search(query.start, depth);
    return !level.empty();
  }

  template <unsigned Directions, bool Shared>
  void expand(std::span<const Cell> cells, std::uint8_t mark, std::vector<Cell>& found, auto& probe) {
    std::uint8_t* const bytes = map_.bytes();
    found.clear();
    probe.add_work(cells.size());
    for (const Cell cell : cells) {
      probe.expand(map_.point(cell));
      for (unsigned direction = 0; direction < Directions; ++direction) {
        const Cell next = cell + offsets_[direction];
        const std::atomic_ref byte(bytes[next]);
        std::uint8_t seen = byte.load(std::memory_order_relaxed);
        if (seen >= mark) continue;
        const auto entered = static_cast<std::uint8_t>(mark | direction);
        if constexpr (Shared) {
          if (!byte.compare_exchange_strong(seen, entered, std::memory_order_relaxed)) continue;
        } else {
          byte.store(entered, std::memory_order_relaxed);
        }
        found.push_back(next);
      }
    }
  }

  CellMap map_;
  std::array<Cell, 8> offsets_ = map_.offsets();
  Moves moves_;
  std::size_t grain_;
};

}  // namespace

SolverInfo parallel_bfs() {
  return {.name = "parallel-bfs",
          .summary = "textbook level-synchronous search on oneTBB",
          .prepare = prepare<ParallelBfs>,
          .shortest = true,
          .parallel = true,
          .parameters = {{"grain", "cells for each task; levels under twice this run serially",
                          Parameter::Kind::integer, 512, 1, 1e9}},
          .expands = "cells"};
}

}  // namespace mazebench::solvers
