// Returns a shortest path. The textbook level-synchronous search: threads share out each level of the
// frontier, claim cells by compare-and-swap, and meet at a barrier. It is the control for the other parallel
// solvers. It loses in mazes, whose levels are too narrow to pay for the barrier.
#include <atomic>

#include "mazebench/algorithms/support/cell_map.hpp"
#include "mazebench/algorithms/support/goals.hpp"
#include "mazebench/algorithms/support/tasks.hpp"

namespace mazebench::solvers {
namespace {

class ParallelBfs {
 public:
  explicit ParallelBfs(const Setup& setup)
      : grid_(setup.grid), map_(grid_), moves_(setup.moves), grain_(setup.parameters.integer("grain")) {
    // One thread fills the map, eight cells in a step.
    if (setup.probe != nullptr) setup.probe->add_work(setup.grid.cells() / 8);
  }

  Path search(Query query, auto& probe) {
    const auto timer = probe.phase("serial");
    const Cell goal = map_.cell(query.goal);
    const bool found = flood({&query.start, 1}, nullptr, probe,
                             [&](const auto&, std::uint8_t mark) { return map_.bytes()[goal] >= mark; });
    return found ? map_.path_to(query.goal, query.start) : Path{};
  }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    const auto timer = probe.phase("serial");
    const GoalSet set(goals);
    Point last;
    const bool found = flood({&start, 1}, nullptr, probe, [&](const std::vector<Cell>& level, std::uint8_t) {
      return std::any_of(level.begin(), level.end(),
                         [&](Cell cell) { return set.contains(last = map_.point(cell)); });
    });
    return found ? map_.path_to(last, start) : Path{};
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    const auto timer = probe.phase("serial");
    DistanceField field = blank_field(grid_);
    probe.add_work(field.size() / 8);
    flood(sources, field.data(), probe, [](const auto&, std::uint8_t) { return false; });
    return field;
  }

 private:
  // Each piece of a level fills a list of its own, on a cache line of its own.
  struct alignas(64) Found {
    std::vector<Cell> cells;
  };

  // Goes on until is_last(level, mark) holds, and says whether it did. The field may be null.
  bool flood(std::span<const Point> sources, double* field, auto& probe, const auto& is_last) {
    return with_directions(
        moves_, [&](auto directions) { return flood<directions>(sources, field, probe, is_last); });
  }

  template <unsigned Directions>
  bool flood(std::span<const Point> sources, double* field, auto& probe, const auto& is_last) {
    const std::uint8_t mark = map_.begin_search();
    std::vector<Cell> level;
    std::vector<Found> found(1);
    for (const Point source : sources) {
      if (std::exchange(map_.bytes()[map_.cell(source)], mark) < mark) level.push_back(map_.cell(source));
    }
    std::size_t depth = 0;
    const auto record = [&](std::span<const Cell> cells) {
      for (std::size_t i = 0; field != nullptr && i < cells.size(); ++i)
        field[grid_.index_of(map_.point(cells[i]))] = static_cast<double>(depth);
      return cells;
    };
    for (; !level.empty() && !is_last(level, mark); ++depth) {
      if (level.size() < 2 * grain_) {
        expand<Directions, false>(record(level), mark, found[0].cells, probe);
        level.swap(found[0].cells);
        continue;
      }
      const std::size_t pieces = (level.size() + grain_ - 1) / grain_;
      if (found.size() < pieces) found.resize(pieces);
      for_each_piece("expand", level.size(), grain_, true, probe,
                     [&](std::size_t begin, std::size_t end, auto& own) {
                       expand<Directions, true>(record(std::span(level).subspan(begin, end - begin)), mark,
                                                found[begin / grain_].cells, own);
                     });
      level.clear();
      for (const Found& piece : std::span(found).first(pieces))
        level.insert(level.end(), piece.cells.begin(), piece.cells.end());
    }
    for (const Point source : sources) map_.end_search(source, depth);
    return !level.empty();
  }

  template <unsigned Directions, bool Shared>
  void expand(std::span<const Cell> cells, std::uint8_t mark, std::vector<Cell>& found, auto& probe) {
    std::uint8_t* const bytes = map_.bytes();
    found.clear();
    probe.add_work(cells.size());
    if constexpr (std::remove_cvref_t<decltype(probe)>::counts) {
      if (probe.observer == nullptr) probe.count("expanded", cells.size());
      for (std::size_t i = 0; probe.observer != nullptr && i < cells.size(); ++i)
        probe.expand(map_.point(cells[i]));
    }
    for (const Cell cell : cells) {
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

  const Grid& grid_;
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
          .expands = "cells",
          .tasks = {TaskKind::path, TaskKind::nearest, TaskKind::field}};
}

}  // namespace mazebench::solvers
