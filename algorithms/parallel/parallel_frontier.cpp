// Returns shortest paths and fields under moves 4 and 8. Breadth-first search on bits, 16 steps at a time in
// windows of 64x64 nodes, with many windows side by side (frontier/frontier_search.hpp). Time is linear in
// the tiles that the frontier passes, times the rounds that it stays in each. It gains least in long
// corridors, where a window holds one node of the frontier.
#include "mazebench/algorithms/parallel/frontier/frontier_field.hpp"
#include "mazebench/algorithms/parallel/frontier/frontier_search.hpp"
#include "mazebench/algorithms/support/costs.hpp"

namespace mazebench::solvers {
namespace {

// The rooms of so many cells are laid out in the time that the search takes for one node.
constexpr std::int64_t cells_read_for_a_node = 256;

class ParallelFrontier {
 public:
  explicit ParallelFrontier(const Setup& setup)
      : grid_(setup.grid), moves_(setup.moves), grain_(setup.parameters.integer("grain")), bands_(grid_) {}

  Path search(Query query, auto& probe) {
    const auto timer = probe.phase("serial");
    // Near ends should not pay for the grid.
    const std::int64_t distance = manhattan(query.goal - query.start);
    if (!has_looked_for_rooms_ && cells_read_for_a_node * distance * distance >= grid_.cells())
      look_for_rooms(probe);
    return (on_rooms_ ? *on_rooms_ : on_cells()).search(query, probe);
  }

  // A goal between two rooms is half an edge further than those, so several goals need the cells.
  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    const auto timer = probe.phase("serial");
    const std::optional<FrontierSearch::Route> route = on_cells().shortest({&start, 1}, goals, probe);
    return route ? follow(start, route->trail) : Path{};
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    const auto timer = probe.phase("serial");
    return frontier_field(grid_, moves_, sources, probe, grain_).value();
  }

 private:
  void look_for_rooms(auto& probe) {
    has_looked_for_rooms_ = true;
    if (rules_of(moves_).has_diagonals) return;
    if (const NodeLayout layout = flawless_layout(grid_, pointer_to(probe)); layout.pitch == 2)
      on_rooms_.emplace(FrontierGraph(rooms_.emplace(Lattice::of(bands_, layout, probe))), grain_);
  }

  FrontierSearch& on_cells() {
    return on_cells_ ? *on_cells_ : on_cells_.emplace(FrontierGraph(grid_, moves_), grain_);
  }

  const Grid& grid_;
  Moves moves_;
  std::size_t grain_;
  BandGrid bands_;
  bool has_looked_for_rooms_ = false;
  std::optional<Lattice> rooms_;
  std::optional<FrontierSearch> on_rooms_;
  std::optional<FrontierSearch> on_cells_;
};

}  // namespace

SolverInfo parallel_frontier() {
  return {.name = "parallel-frontier",
          .summary = "bit-parallel search in windows, from both ends",
          .prepare = prepare<ParallelFrontier>,
          .shortest = true,
          .parallel = true,
          .parameters = {{"grain", "least frontier, in tiles of 32x32, that threads share",
                          Parameter::Kind::integer, default_frontier_grain, 1, 1e9}},
          .expands = "cells",
          .tasks = {TaskKind::path, TaskKind::nearest, TaskKind::field}};
}

}  // namespace mazebench::solvers
