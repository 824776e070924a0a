// Returns a shortest path under any moves, by the cheapest method that the evidence allows.
//
// 1. Some searches cost almost nothing where the way is short or nearly direct, and need no look at the grid:
// the
//    search by detours under moves 4, and A* under octile. They go first, and their progress shows whether
//    they pay.
// 2. If a sample of rows shows a maze with few loops, its skeleton answers this query and all later ones.
// 3. Anything else goes to the frontier search. Under octile it goes to tiles where walls have many tips,
// else to jps.
//
// No method is prepared before a query needs it. A wrong guess at step 1 costs at most about half of the
// method that takes over, and one at step 2 costs a skeleton, once. Costs have a file of their own,
// auto_costs.cpp, and auto_tuning.hpp has the numbers behind each choice.
#include "mazebench/algorithms/auto_costs.hpp"
#include "mazebench/algorithms/auto_tuning.hpp"
#include "mazebench/algorithms/parallel/engine/contraction.hpp"
#include "mazebench/algorithms/parallel/frontier/frontier_field.hpp"
#include "mazebench/algorithms/support/best_first.hpp"
#include "mazebench/algorithms/support/clutter.hpp"
#include "mazebench/algorithms/support/detour_search.hpp"

namespace mazebench::solvers {
namespace {

class Automatic {
 public:
  explicit Automatic(const Setup& setup)
      : grid_(setup.grid),
        moves_(setup.moves),
        astar_credit_(tuning::least_expansions + cells() / tuning::cells_laid_out_in_an_expansion),
        tiles_(tiles_before_serial(setup)) {}

  Path search(Query query, auto& probe) {
    const auto timer = probe.phase("serial");
    std::optional<Path> path;
    if (is_octile() && !contraction_) path = try_astar(query, probe);
    if (path) return std::move(*path);
    look_at_grid(probe);
    if (moves_ == Moves::four) path = try_detours(query, probe);
    // Near ends that those could not join are far apart along the maze. Under moves 8 nothing has been tried.
    const bool needs_area = moves_ != Moves::eight || !are_near(query);
    if (!path && needs_area && contraction_->looks_like_a_maze(probe))
      path = contraction_->search(query, probe);
    if (!path && is_octile()) path = try_tiles(query, probe);
    return path ? std::move(*path) : general_->search(query, probe);
  }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    if (goals.size() == 1) return search({start, goals[0]}, probe);
    const auto timer = probe.phase("serial");
    look_at_grid(probe);
    return is_octile() ? tiles_.nearest(start, goals, probe) : general_->nearest(start, goals, probe);
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    const auto timer = probe.phase("serial");
    if (rules_of(moves_).is_euclidean) look_at_grid(probe);
    if (is_octile() || clutter().corners < tuning::least_corners_for_windows)
      return tiles_.distances(sources, probe);
    std::optional<DistanceField> field;
    if (!bfs_)
      field =
          frontier_field(grid_, moves_, sources, probe, default_frontier_grain, tuning::bfs_steps_for_a_cell);
    if (field) return std::move(*field);
    if (!bfs_) bfs_.emplace("bfs", GridProblem{grid_, moves_});
    return bfs_->distances(sources, probe);
  }

 private:
  double cells() const { return static_cast<double>(grid_.cells()); }
  bool is_octile() const { return rules_of(moves_).is_euclidean; }
  static double distance(Query query) { return manhattan(query.goal - query.start); }
  static double spanned_cells(Query query) { return distance(query) * distance(query); }
  bool are_near(Query query) const { return spanned_cells(query) < tuning::near_share * cells(); }
  Clutter clutter() { return clutter_ ? *clutter_ : clutter_.emplace(clutter_of(grid_)); }

  void look_at_grid(auto& probe) {
    if (contraction_) return;
    astar_.reset();
    moves_ = contraction_.emplace(grid_, moves_, pointer_to(probe)).moves();
    general_.emplace(general_solver(grid_, moves_));
  }

  // All queries together may spend what the first look at the grid would cost.
  std::optional<Path> try_astar(Query query, auto& probe) {
    if (tuning::expansions_for_a_step * distance(query) > astar_credit_) return std::nullopt;
    if (!astar_) astar_.emplace(Setup{grid_, moves_});
    return astar_->try_path(query.start, OneGoal{query.goal}, probe, [&](Point) {
      probe.add_work(tuning::steps_for_an_expansion);
      return --astar_credit_ > 0;
    });
  }

  // Its work grows with the square of the ground gained. It may go on while that promises half of its
  // rival's.
  std::optional<Path> try_detours(Query query, auto& probe) {
    const auto goes_on = [&](DetourSearch::Progress progress) {
      if (contraction_->has_skeleton()) return false;
      const double gained = 1 - progress.nearest / distance(query);
      const auto beats = [&](double rival, double stake) {
        return static_cast<double>(progress.work) <=
               std::max(tuning::least_words, (stake + gained * gained / 2) * rival);
      };
      if (beats(tuning::skeleton_words * cells(), are_near(query) ? tuning::stake_for_near_ends : 0))
        return true;
      if (contraction_->looks_like_a_maze(probe)) return false;
      const double words =
          contraction_->looks_like_rooms() ? tuning::frontier_words_in_rooms : tuning::frontier_words;
      const double covered =
          std::min(cells(), spanned_cells(query)) + tuning::frontier_cells_for_a_step * distance(query);
      return beats(words * covered, tuning::stake_for_a_pocket);
    };
    if (!detours_) detours_.emplace(grid_);
    std::optional<Path> path = detours_->search(query, probe, goes_on);
    probe.add_work(detours_->progress().work);
    // Its memory must not add to the rival's.
    if (!path) detours_->shrink();
    return path;
  }

  std::optional<Path> try_tiles(Query query, auto& probe) {
    if (distance(query) < tuning::least_distance_for_tiles ||
        clutter().corners < tuning::least_corners_for_tiles ||
        clutter().open_squares < tuning::least_open_squares_for_tiles)
      return std::nullopt;
    if (!tiles_before_jps_)
      tiles_before_jps_.emplace(Setup{grid_, moves_}, "jps",
                                tuning::jps_work_for_a_corner * clutter().corners);
    return tiles_before_jps_->try_path(query, probe);
  }

  const Grid& grid_;
  Moves moves_;  // the simplest that give the same paths, as far as is known
  double astar_credit_;
  std::optional<Clutter> clutter_;
  std::optional<BestFirst<ConsistentGuide<true>>> astar_;
  std::optional<DetourSearch> detours_;
  std::optional<Contraction> contraction_;
  std::optional<LazySolver> general_;
  std::optional<LazySolver> bfs_;
  std::optional<TilesFirst> tiles_before_jps_;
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
