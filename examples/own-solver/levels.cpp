// A parallel breadth-first search, added to mazebench from outside. docs/scaling-study.md studies it.
//
// Returns a shortest path under moves 4. Threads share each level in pieces, and claim a cell by writing into
// it the direction from which it was reached.
#include <mazebench/algorithms/buffer.hpp>
#include <mazebench/bench/command_line.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

namespace {

using mazebench::all_steps;
using mazebench::Path;
using mazebench::Point;
using mazebench::Query;

class Levels {
 public:
  explicit Levels(const mazebench::Setup& setup)
      : grid_(setup.grid), grain_(setup.parameters.integer("grain")) {}

  template <class Probe>
  Path search(Query query, Probe& probe) {
    marks_ = mazebench::Buffer<std::uint8_t>(grid_.cells());
    mark(query.start) = 1;
    for (Path level{query.start}; !level.empty() && mark(query.goal) == 0;) {
      std::vector<Path> found((level.size() + grain_ - 1) / grain_);
      tbb::parallel_for(std::size_t{0}, found.size(), [&](std::size_t piece) {
        const std::span rest = std::span(level).subspan(piece * grain_);
        found[piece] = expand(rest.first(std::min(grain_, rest.size())), probe);
      });
      probe.count("levels");
      // The pieces run side by side, so only one of them is on the critical path.
      if constexpr (Probe::counts) {
        probe.work += level.size();
        probe.span += std::min(grain_, level.size());
      }
      level.clear();
      for (const Path& cells : found) level.insert(level.end(), cells.begin(), cells.end());
    }
    return mark(query.goal) == 0 ? Path{} : walk_back(query);
  }

 private:
  // 0 until the cell is reached, and then 1 more than the direction of the step into it.
  std::uint8_t& mark(Point cell) { return marks_[static_cast<std::size_t>(cell.y) * grid_.width() + cell.x]; }

  Path expand(std::span<const Point> cells, auto& probe) {
    Path found;
    found.reserve(2 * cells.size());
    for (const Point cell : cells) {
      probe.expand(cell);
      for (std::uint8_t way = 0; way < 4; ++way) {
        const Point next = cell + all_steps[way];
        if (!grid_.is_open(next)) continue;
        const std::atomic_ref claim(mark(next));
        std::uint8_t seen = claim.load(std::memory_order_relaxed);
        if (seen == 0 && claim.compare_exchange_strong(seen, way + 1)) found.push_back(next);
      }
    }
    return found;
  }

  Path walk_back(Query query) {
    Path path{query.goal};
    while (path.back() != query.start) path.push_back(path.back() - all_steps[mark(path.back()) - 1]);
    std::reverse(path.begin(), path.end());
    return path;
  }

  const mazebench::Grid& grid_;
  std::size_t grain_;
  mazebench::Buffer<std::uint8_t> marks_;
};

}  // namespace

int main(int argc, char** argv) {
  mazebench::Catalog catalog;
  catalog.solvers.push_back(
      {.name = "levels",
       .summary = "breadth-first search with each level shared among threads",
       .prepare = mazebench::prepare<Levels>,
       .shortest = true,
       .parallel = true,
       .moves = {mazebench::Moves::four},
       .parameters = {{"grain", "cells in a piece", mazebench::Parameter::Kind::integer, 256, 1, 1e6}},
       .expands = "cells"});
  return mazebench::run_command_line(argc, argv, catalog);
}
