// Returns a shortest path. Breadth-first search with one byte a cell, a ring queue and no branch for each
// neighbour: the tuned serial baseline. Time is linear in the cells nearer than the goal.
// It loses where the goal is far, because it visits nearly everything, one cell at a time.
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/extents.hpp"
#include "mazebench/algorithms/support/goals.hpp"
#include "mazebench/algorithms/support/ring_queue.hpp"

namespace mazebench::solvers {
namespace {

class Bfs {
 public:
  explicit Bfs(const Setup& setup) : grid_(setup.grid), map_(grid_), moves_(setup.moves) {}

  Path search(Query query, auto& probe) {
    return path_from(query.start, probe,
                     [goal = map_.cell(query.goal)](Cell cell, std::size_t) { return cell == goal; });
  }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    return path_from(start, probe, [&, set = GoalSet(goals)](Cell cell, std::size_t) {
      return set.contains(map_.point(cell));
    });
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    DistanceField field = blank_field(grid_);
    with_directions(moves_, [&](auto directions) {
      return flood<directions>(sources, probe, [&](Cell cell, std::size_t depth) {
        field[grid_.index_of(map_.point(cell))] = static_cast<double>(depth);
        return false;
      });
    });
    return field;
  }

 private:
  Path path_from(Point start, auto& probe, const auto& is_goal) {
    const std::optional<Cell> goal = with_directions(
        moves_, [&](auto directions) { return flood<directions>({&start, 1}, probe, is_goal); });
    return goal ? map_.path_to(map_.point(*goal), start) : Path{};
  }

  // Returns the first cell for which is_last(cell, depth) holds.
  template <unsigned Directions>
  std::optional<Cell> flood(std::span<const Point> sources, auto& probe, const auto is_last) {
    const std::uint8_t mark = map_.begin_search();
    const std::array<Cell, 8> offsets = map_.offsets();
    std::uint8_t* bytes = map_.bytes();
    RingQueue queue(slots_, map_.cell(sources[0]));
    for (const Point source : sources) bytes[map_.cell(source)] = mark;
    for (const Point source : sources.subspan(1)) queue.push(map_.cell(source));
    std::optional<Cell> last;
    Extents<std::remove_reference_t<decltype(probe)>> extents;
    for (std::size_t depth = 0, level_end = queue.size(); queue.size() > 0;) {
      if (queue.popped() == level_end) {
        ++depth;
        level_end += queue.size();
      }
      extents.note(queue.size(), depth);
      const Cell cell = queue.pop();
      probe.expand(map_.point(cell));
      if (is_last(cell, depth)) {
        last = cell;
        break;
      }
      queue.visit_neighbours<Directions>(cell, bytes, offsets, mark, mark);
    }
    for (const Point source : sources) map_.end_search(source, queue.popped());
    extents.report(probe);
    return last;
  }

  const Grid& grid_;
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
          .expands = "cells",
          .tasks = {TaskKind::path, TaskKind::nearest, TaskKind::field}};
}

}  // namespace mazebench::solvers
