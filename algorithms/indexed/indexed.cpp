// Returns a shortest path under any moves, from an index that is built once, in parallel.
//
// The index is a graph of the grid's corners (corners.hpp). Its cheap nodes are contracted (hierarchy.hpp),
// the core that is left gets hub labels (hub_labels.hpp), and the cells of long links are stored
// (routes.hpp). A query has four parts:
//
//   1. Each end scans for the corners around it (leg_scanner.hpp).
//   2. From those, each climbs the hierarchy (climb.hpp).
//   3. The climbs meet, or the core is crossed between them (core_search.hpp).
//   4. The cells are copied out (path_writer.hpp).
//
// Where labels would be too dear, the core is searched. Where even the graph would be, `auto` answers.
// The preparation's counter `fallback` is then 1 or 2.
//
// T. Uras and S. Koenig, "Understanding subgoal graphs by augmenting contraction hierarchies", IJCAI 2018.
// D. Harabor, T. Uras, P. Stuckey and S. Koenig, "Regarding jump point search and subgoal graphs", IJCAI
// 2019.
#include "mazebench/algorithms/indexed/indexed.hpp"

#include "mazebench/algorithms/indexed/climb.hpp"
#include "mazebench/algorithms/indexed/core_search.hpp"
#include "mazebench/algorithms/indexed/index_file.hpp"
#include "mazebench/algorithms/indexed/leg_scanner.hpp"

namespace mazebench::inline algorithms {
namespace {

class IndexedSearch {
 public:
  IndexedSearch(const Setup& setup, PathIndex* index)
      : moves_(setup.moves),
        corners_(setup.grid, setup.moves),
        scanner_(setup.grid, setup.moves, rules_of(setup.moves).cuts_corners ? &corners_ : nullptr),
        index_(std::move(*index)),
        climbs_{Climb(index_), Climb(index_)},
        core_search_(make_core_search(index_)) {}

  Path search(Query query, auto& probe) {
    if (scanner_.has_free_leg(query.start, query.goal))
      return index_.routes.path_along(query.start,
                                      std::array{Route::of_leg(query.goal - query.start, moves_)});

    gates_.clear();
    const std::size_t start_corners = climb_from(0, query.start, query.goal);
    const std::size_t start_gates = gates_.size();
    climb_from(1, query.goal, query.start);
    best_.cost = unreachable;
    for (std::vector<Route>& routes : best_.routes) routes.clear();
    meet();
    probe.count("gates", gates_.size());
    if (start_gates > 0 && gates_.size() > start_gates)
      probe.count("core_steps", core_search_->improve(best_, gates_, query.goal));
    try_single_turns(query.goal, start_corners);
    for (const Climb& climb : climbs_) {
      for (const Climb::Visit& visit : climb.visits()) probe.expand(index_.hierarchy.cells[visit.node]);
    }
    return best_.cost == unreachable ? Path{} : write_path(query);
  }

 private:
  // Returns the number of corners at which it started, which are its first visits.
  std::size_t climb_from(std::uint32_t end, Point here, Point there) {
    const Hierarchy& hierarchy = index_.hierarchy;
    Climb& climb = climbs_[end];
    climb.begin();
    const auto start_at = [&](Point corner) {
      climb.start_at(hierarchy.node_of_corner[corners_.number(corner)], index_.leg_cost(corner - here));
    };
    corners_.has(here) ? start_at(here) : scanner_.scan(here, start_at);
    const std::size_t corners = climb.visits().size();
    climb.run();
    for (std::uint32_t number = 0; number < climb.visits().size(); ++number) {
      const Climb::Visit& visit = climb.visits()[number];
      if (visit.node < hierarchy.first_core) continue;
      const Cost estimate = visit.cost + index_.leg_cost(there - hierarchy.cells[visit.node]);
      gates_.push_back({estimate, visit.cost, visit.node - hierarchy.first_core, number, end});
    }
    return corners;
  }

  void meet() {
    for (std::uint32_t one = 0; one < climbs_[0].visits().size(); ++one) {
      const Climb::Visit& visit = climbs_[0].visits()[one];
      const std::uint32_t other = climbs_[1].find(visit.node);
      if (other == no_node || visit.cost + climbs_[1].visits()[other].cost >= best_.cost) continue;
      best_.cost = visit.cost + climbs_[1].visits()[other].cost;
      best_.visits = {one, other};
    }
  }

  // Some shortest path passes a jump point of the start. From the goal to that one, some shortest path passes
  // a jump point of the goal, or else it is one leg. Those last paths are the only ones that the climbs miss.
  void try_single_turns(Point goal, std::size_t start_corners) {
    for (std::uint32_t number = 0; number < start_corners; ++number) {
      const Climb::Visit& visit = climbs_[0].visits()[number];
      const Point corner = index_.hierarchy.cells[visit.node];
      const Cost cost = visit.cost + index_.leg_cost(goal - corner);
      if (cost >= best_.cost || !scanner_.has_free_leg(goal, corner)) continue;
      best_.cost = cost;
      best_.visits = {number, no_node};
      for (std::vector<Route>& routes : best_.routes) routes.clear();
    }
  }

  Path write_path(Query query) {
    auto& [routes, to_goal] = best_.routes;
    const Point middle = index_.hierarchy.cells[climbs_[0].visits()[best_.visits[0]].node];
    const Point first = climbs_[0].descend(best_.visits[0], routes);
    const Point last = best_.visits[1] == no_node ? middle : climbs_[1].descend(best_.visits[1], to_goal);
    for (Route& route : routes) route = route.reversed();
    routes.push_back(Route::of_leg(first - query.start, moves_));
    std::reverse(routes.begin(), routes.end());
    routes.insert(routes.end(), to_goal.begin(), to_goal.end());
    // The last leg was scanned from the goal, so from this side its diagonal steps come last.
    const Point apart = query.goal - last;
    const Point diagonal_part = sign_of(apart) * std::min(std::abs(apart.x), std::abs(apart.y));
    routes.push_back(Route::of_leg(apart - diagonal_part, moves_));
    routes.push_back(Route::of_leg(diagonal_part, moves_));
    return index_.routes.path_along(query.start, routes);
  }

  Moves moves_;
  Corners corners_;
  LegScanner scanner_;
  PathIndex index_;
  std::array<Climb, 2> climbs_;  // from the start and from the goal
  std::unique_ptr<CoreSearch> core_search_;
  std::vector<Gate> gates_;
  Halves best_;
};

}  // namespace

std::unique_ptr<Solver> search_with(const Setup& setup, PathIndex index) {
  if (setup.probe != nullptr) {
    const bool is_none = index.kind == PathIndex::Kind::none;
    setup.probe->count("fallback", is_none ? 2 : int{index.kind == PathIndex::Kind::plain_core});
  }
  if (index.kind == PathIndex::Kind::none) return make_solver("auto", setup.grid, setup.moves);
  return prepare_with<IndexedSearch>(setup, &index);
}

}  // namespace mazebench::inline algorithms

namespace mazebench::solvers {

SolverInfo indexed() {
  return {.name = "indexed",
          .summary = "hub labels over a contraction hierarchy of the corners, built once",
          .prepare = [](const Setup& setup) { return search_with(setup, load_index<PathIndex>(setup)); },
          .shortest = true,
          .parallel = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .expands = "corners climbed to",
          .build = write_index<PathIndex>};
}

}  // namespace mazebench::solvers
