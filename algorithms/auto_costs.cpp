#include "mazebench/algorithms/auto_costs.hpp"

#include "mazebench/algorithms/auto_tuning.hpp"
#include "mazebench/algorithms/support/best_first.hpp"
#include "mazebench/algorithms/support/cost_guide.hpp"

namespace mazebench::solvers {
namespace {

using namespace tuning;

double serial_work(const Setup& setup) {
  const CellCosts& costs = setup.costs;
  const MoveRules rules = rules_of(setup.moves);
  if (costs.greatest() / costs.least() > heap_cost_ratio) return heap_work;
  if (!rules.is_euclidean && costs.are_whole() && (costs.empty() || setup.step_cost == StepCostRule::enter))
    return first_way_work;
  return rules.has_diagonals ? diagonal_relaxing_work : relaxing_work;
}

class AutomaticWithCosts {
 public:
  explicit AutomaticWithCosts(const Setup& setup) : setup_(setup), tiles_(tiles_before_serial(setup)) {}

  Path search(Query query, auto& probe) {
    const auto timer = probe.phase("serial");
    std::optional<Path> path = try_astar(query.start, OneGoal{query.goal}, probe);
    return path ? std::move(*path) : tiles_.search(query, probe);
  }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    const auto timer = probe.phase("serial");
    std::optional<Path> path = try_astar(start, GoalSet(goals), probe);
    return path ? std::move(*path) : tiles_.nearest(start, goals, probe);
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    return tiles_.distances(sources, probe);
  }

 private:
  // It goes on while it has cost less than the tiles would for the ground that it has gained.
  std::optional<Path> try_astar(Point start, const auto& goals, auto& probe) {
    if (!astar_) astar_.emplace(setup_, 1.0);
    const int distance = manhattan(goals.apart(start, setup_.moves));
    const bool could_spare_pages = distance <= 2 * tile_side && !tiles_.has_begun();
    const double stake =
        first_visits + (could_spare_pages ? std::min(first_pages, static_cast<double>(setup_.grid.cells()) /
                                                                      area_of_an_expansion)
                                          : 0);
    int gained = 0;
    double expansions = 0;
    std::optional<Path> path = astar_->try_path(start, goals, probe, [&](Point cell) {
      gained = std::max(gained, distance - manhattan(goals.apart(cell, setup_.moves)));
      return ++expansions <= stake + gained * (2 + gained / area_of_an_expansion);
    });
    probe.add_work(static_cast<std::uint64_t>(expansions * astar_work));
    return path;
  }

  Setup setup_;
  std::optional<BestFirst<CostGuide>> astar_;
  TilesFirst tiles_;
};

}  // namespace

TilesFirst tiles_before_serial(const Setup& setup) {
  const bool counts_steps = setup.costs.empty() && !rules_of(setup.moves).is_euclidean;
  return {setup, counts_steps ? "bfs" : "dijkstra", serial_work(setup)};
}

std::unique_ptr<Solver> prepare_auto_with_costs(const Setup& setup) {
  return prepare<AutomaticWithCosts>(setup);
}

}  // namespace mazebench::solvers
