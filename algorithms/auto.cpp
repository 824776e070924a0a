// Returns a shortest path under any moves, by the cheapest of three methods that the evidence allows.
//
// 1. The search by detours costs almost nothing where the way is nearly direct, and needs no look at the
//    grid. So it goes first, and its own progress shows whether it will pay.
// 2. If a sample of rows shows a maze with few loops, its skeleton answers this query and all later ones.
// 3. Anything else goes to the frontier search, or under octile to jps.
//
// No method is prepared before a query needs it. A wrong guess at step 1 costs at most about half of the
// method that takes over, and one at step 2 costs a skeleton, once.
//
// Costs, fields and several goals go to the search by tiles instead (auto_costs.cpp).
#include "mazebench/algorithms/auto_costs.hpp"
#include "mazebench/algorithms/parallel/engine/contraction.hpp"
#include "mazebench/algorithms/support/costs.hpp"
#include "mazebench/algorithms/support/detour_search.hpp"
#include "mazebench/algorithms/support/lazy_solver.hpp"

namespace mazebench::solvers {
namespace {

// What the other methods cost for each cell that they cover, in the time that the search by detours takes for
// a word.
constexpr double skeleton_cost = 0.02;
constexpr double frontier_cost = 0.2;
// And what either costs on the smallest grid, mostly in page faults.
constexpr double least_cost = 2048;

class Automatic {
 public:
  explicit Automatic(const Setup& setup)
      : grid_(setup.grid),
        contraction_(grid_, setup.moves, setup.probe),
        moves_(contraction_.moves()),
        general_(general_solver(grid_, moves_)),
        tiles_(tiles_before_serial(setup)) {}

  Path search(Query query, auto& probe) {
    const auto timer = probe.phase("serial");
    const double distance = manhattan(query.goal - query.start);
    std::optional<Path> path;
    if (moves_ == Moves::four) path = try_detours(query, distance, probe);
    // Under moves 4, near ends that the detours could not join are far apart along the maze.
    const bool needs_area = moves_ == Moves::four || !are_near(distance);
    if (!path && needs_area && contraction_.looks_like_a_maze(probe))
      path = contraction_.search(query, probe);
    return path ? std::move(*path) : general_.search(query, probe);
  }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    return goals.size() == 1 ? search({start, goals[0]}, probe) : tiles_.nearest(start, goals, probe);
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    return tiles_.distances(sources, probe);
  }

 private:
  double cells() const { return static_cast<double>(grid_.cells()); }
  // Whether the square that the ends span is a tiny part of the grid.
  bool are_near(double distance) const { return 256 * distance * distance < cells(); }

  std::optional<Path> try_detours(Query query, double distance, auto& probe) {
    const auto goes_on = [&](DetourSearch::Progress progress) {
      if (contraction_.has_skeleton()) return false;
      // Its work grows with the square of the ground gained. It may go on while that promises half the
      // rival's cost.
      const double gained = 1 - progress.nearest / distance;
      const auto is_within = [&](double stake, double rival) {
        return static_cast<double>(progress.work) <=
               std::max(least_cost, (stake + gained * gained / 2) * rival);
      };
      // Near ends should not pay for the area, so they get a stake besides. So does a search that may only be
      // in a pocket.
      if (is_within(are_near(distance) ? 0.25 : 0, skeleton_cost * cells())) return true;
      return !contraction_.looks_like_a_maze(probe) &&
             is_within(0.025, frontier_cost * std::min(cells(), distance * distance));
    };
    if (!detours_) detours_.emplace(grid_);
    std::optional<Path> path = detours_->search(query, probe, goes_on);
    probe.add_work(detours_->progress().work);
    // Its memory must not add to the rival's.
    if (!path) detours_->shrink();
    return path;
  }

  const Grid& grid_;
  Contraction contraction_;
  Moves moves_;
  std::optional<DetourSearch> detours_;
  LazySolver general_;
  TilesFirst tiles_;
};

}  // namespace

SolverInfo automatic() {
  return {.name = "auto",
          .summary = "picks among our methods by what it sees of the grid",
          .prepare =
              [](const Setup& setup) {
                return setup.costs.empty() ? prepare<Automatic>(setup) : prepare_auto_with_costs(setup);
              },
          .shortest = true,
          .parallel = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .expands = "cells flooded, filled or expanded",
          .costs = true,
          .tasks = {TaskKind::path, TaskKind::nearest, TaskKind::field}};
}

}  // namespace mazebench::solvers
