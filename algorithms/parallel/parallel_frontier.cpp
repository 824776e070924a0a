// Returns a shortest path. Breadth-first search from both ends on blocks of 8x8 nodes, each one word that
// grows by shifts. The ends run side by side for many levels between barriers, and further threads share a
// wide frontier by strips. Time is linear in the blocks expanded. It gains least in long corridors, where
// a block holds one node of the frontier and only two threads have work.
#include "mazebench/algorithms/parallel/engine/frontier_search.hpp"
#include "mazebench/algorithms/support/goals.hpp"

namespace mazebench::solvers {
namespace {

template <unsigned Directions>
struct OnCells : FrontierSearch<CellTerrain<Directions>> {
  explicit OnCells(const Setup& setup)
      : FrontierSearch<CellTerrain<Directions>>({setup.grid}, setup.parameters.integer("grain")) {}
};

class OnRooms {
 public:
  OnRooms(const Setup& setup, NodeLayout layout)
      : grid_(setup.grid),
        lattice_(Lattice::prepared(grid_, layout, setup.probe)),
        search_({lattice_}, setup.parameters.integer("grain")) {}

  Path search(Query query, auto& probe) {
    const auto timer = probe.phase("serial");
    return search_.search(query, probe);
  }

 private:
  BandGrid grid_;
  Lattice lattice_;
  FrontierSearch<LatticeTerrain> search_;
};

// The other tasks have one end, and must see every level. So they take one wave, on one thread.
template <class PathSearch, unsigned Directions>
class WithOneWave : public PathSearch {
 public:
  explicit WithOneWave(const Setup& setup, auto... more) : PathSearch(setup, more...), grid_(setup.grid) {}

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    const auto timer = probe.phase("serial");
    const GoalSet set(goals);
    std::optional<Point> goal;
    const std::size_t depth = flood({start}, probe, [&](Point cell, std::size_t) {
      if (set.contains(cell)) goal = cell;
      return goal.has_value();
    });
    if (!goal) return {};
    Trail trail = wave_->trace(*goal, depth, probe).first;
    turn_round(trail);
    return follow(start, trail);
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    const auto timer = probe.phase("serial");
    DistanceField field = blank_field(grid_);
    flood(sources, probe, [&](Point cell, std::size_t depth) {
      field[grid_.index_of(cell)] = static_cast<double>(depth);
      return false;
    });
    return field;
  }

 private:
  // Returns the depth of the first level in which is_last(cell, depth) holds.
  std::size_t flood(const std::vector<Point>& sources, auto& probe, auto is_last) {
    if (!wave_) wave_.emplace(CellTerrain<Directions>{grid_}, default_frontier_grain);
    for (wave_->begin(sources); wave_->frontier().size() > 0; wave_->run(1, 1, probe)) {
      bool is_done = false;
      for (const FrontierBlock& block : wave_->frontier())
        wave_->map().for_each_node(block, [&](Point cell) { is_done |= is_last(cell, wave_->depth()); });
      if (is_done) break;
    }
    return wave_->depth();
  }

  const Grid& grid_;
  std::optional<Wave<CellTerrain<Directions>>> wave_;
};

std::unique_ptr<Solver> prepare_for_grid(const Setup& setup) {
  if (rules_of(setup.moves).has_diagonals) return prepare<WithOneWave<OnCells<8>, 8>>(setup);
  const NodeLayout layout = flawless_layout(setup.grid, setup.probe);
  return layout.pitch == 2 ? prepare_with<WithOneWave<OnRooms, 4>>(setup, layout)
                           : prepare<WithOneWave<OnCells<4>, 4>>(setup);
}

}  // namespace

SolverInfo parallel_frontier() {
  return {.name = "parallel-frontier",
          .summary = "bit-parallel block search from both ends",
          .prepare = prepare_for_grid,
          .shortest = true,
          .parallel = true,
          .parameters = {{"grain", "least frontier, in blocks, that more than two threads share",
                          Parameter::Kind::integer, default_frontier_grain, 1, 1e9}},
          .expands = "cells",
          .tasks = {TaskKind::path, TaskKind::nearest, TaskKind::field}};
}

}  // namespace mazebench::solvers
