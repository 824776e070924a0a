#include "mazebench/grid/endpoints.hpp"

#include <algorithm>
#include <bit>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/point_text.hpp"
#include "mazebench/grid/random.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench::inline grid {
namespace {

// The runs of open cells around the border. None if so much is open that it is no border.
std::vector<Path> border_openings(const Grid& grid) {
  if (grid.width() < 3 || grid.height() < 3) return {};
  Path ring;
  Point at{0, 0};
  for (const Point step : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
    for (; grid.contains(at + step); at = at + step) ring.push_back(at);
  }
  const auto is_open = [&](Point p) { return grid.is_open(p); };
  const auto open = static_cast<std::size_t>(std::count_if(ring.begin(), ring.end(), is_open));
  if (open > std::max<std::size_t>(2, ring.size() / 8)) return {};

  std::rotate(ring.begin(), std::find_if_not(ring.begin(), ring.end(), is_open), ring.end());
  std::vector<Path> openings;
  for (std::size_t i = 1; i < ring.size(); ++i) {
    if (!is_open(ring[i])) continue;
    if (!is_open(ring[i - 1])) openings.emplace_back();
    openings.back().push_back(ring[i]);
  }
  for (Path& opening : openings) std::sort(opening.begin(), opening.end(), reads_before);
  std::sort(openings.begin(), openings.end(), [](auto& a, auto& b) { return reads_before(a[0], b[0]); });
  return openings;
}

struct End {
  std::optional<Point> point;
  std::string_view rule;

  void default_to(Point fallback, std::string_view fallback_rule) {
    if (!point) *this = {fallback, fallback_rule};
  }
};

End stated_end(const Maze& maze, std::optional<Point> given, const Path& marks, std::string_view role) {
  if (given && maze.margin.is_open(*given) && !maze.openings.empty())
    return {nearest_opening(maze, *given), "the gap nearest to the given point"};
  if (given) {
    if (const auto fault = endpoint_fault(maze.grid, *given, role)) throw InputError(*fault);
    return {given, "given"};
  }
  if (marks.size() > 1) {
    fail("{} {}s are marked (at {} and {}{}); choose one with --{} X,Y{}", marks.size(), role,
         to_string(marks[0]), to_string(marks[1]), marks.size() > 2 ? ", and more" : "", role,
         role == "goal" ? ", or search for all with --task nearest" : "");
  }
  return marks.empty() ? End{} : End{marks[0], "marked"};
}

Query largest_region(const Grid& grid) {
  const std::optional<Query> largest = find_regions(grid, Moves::four).largest;
  if (!largest) fail("the grid has no open cell; if walls and floor are swapped, use --invert");
  return *largest;
}

// Where no goal has a say in it.
End lone_start(const Maze& maze, std::optional<Point> given) {
  End start = stated_end(maze, given, maze.starts, "start");
  if (start.point) return start;
  if (!maze.unread_marks.empty())
    fail("the symbol at {} stands nowhere else, so it may mark the start; give that with --start",
         to_string(maze.unread_marks[0]));
  const std::vector<Path> openings = maze.openings.empty() ? border_openings(maze.grid) : maze.openings;
  if (openings.size() == 1 || openings.size() == 2) return {openings.front().front(), "openings"};
  return {largest_region(maze.grid).start, "largest region"};
}

Point nth_open_cell(const Grid& grid, int y, std::int64_t n) {
  int word = 0;
  for (; n >= std::popcount(grid.row(y)[word]); ++word) n -= std::popcount(grid.row(y)[word]);
  std::uint64_t bits = grid.row(y)[word];
  for (; n > 0; --n) bits &= bits - 1;
  return {word * 64 + std::countr_zero(bits), y};
}

}  // namespace

std::optional<std::string> endpoint_fault(const Grid& grid, Point point, std::string_view role) {
  if (grid.is_open(point)) return std::nullopt;
  if (grid.contains(point)) return fmt::format("the {} {} is on a wall", role, to_string(point));
  return fmt::format("the {} {} is outside the {}x{} grid", role, to_string(point), grid.width(),
                     grid.height());
}

Point nearest_opening(const Maze& maze, Point point) {
  Point nearest = maze.openings.front().front();
  for (const Path& gap : maze.openings) {
    for (const Point cell : gap) {
      if (squared_distance(cell, point) < squared_distance(nearest, point)) nearest = cell;
    }
  }
  return nearest;
}

Endpoints choose_endpoints(const Maze& maze, std::optional<Point> given_start,
                           std::optional<Point> given_goal) {
  End start = stated_end(maze, given_start, maze.starts, "start");
  End goal = stated_end(maze, given_goal, maze.goals, "goal");

  if ((!start.point || !goal.point) && !maze.unread_marks.empty()) {
    fail("the symbol at {} stands nowhere else, so it may mark an end; give the ends with --start and --goal",
         to_string(maze.unread_marks[0]));
  }

  std::vector<Path> openings = maze.openings.empty() ? border_openings(maze.grid) : maze.openings;
  if (start.point || goal.point) {
    // With one end known, the way out is an opening that it does not stand in.
    const Point known = start.point ? *start.point : *goal.point;
    const bool two = openings.size() == 2;
    std::erase_if(openings, [&](const Path& run) { return std::count(run.begin(), run.end(), known) > 0; });
    if (two || openings.size() == 1) {
      start.default_to(openings.front().front(), "openings");
      goal.default_to(openings.back().back(), "openings");
    }
  } else if (openings.size() == 2) {
    start.default_to(openings.front().front(), "openings");
    goal.default_to(openings.back().back(), "openings");
  }

  if (!start.point || !goal.point) {
    const Query largest = largest_region(maze.grid);
    const bool is_turned = start.point == largest.goal || goal.point == largest.start;
    start.default_to(is_turned ? largest.goal : largest.start, "largest region");
    goal.default_to(is_turned ? largest.start : largest.goal, "largest region");
  }
  if (start.point == goal.point && (start.rule != "given" || goal.rule != "given")) {
    fail("the start ({}) and the goal ({}) would both be {}; choose them with --start and --goal", start.rule,
         goal.rule, to_string(start.point.value()));
  }
  return {{start.point.value(), goal.point.value()}, start.rule, goal.rule};
}

TaskKind implied_task(std::optional<TaskKind> given, const WantedEnds& wanted) {
  const bool has_several = wanted.goals.size() > 1 || wanted.random_goals > 0;
  if (wanted.random_goals > 0 && !wanted.goals.empty()) fail("give --goal or --random-goals, not both");
  const TaskKind task = given.value_or(has_several ? TaskKind::nearest : TaskKind::path);
  if (traits_of(task).goals == GoalCount::none && (has_several || !wanted.goals.empty()))
    fail("--task {} has no goal", to_string(task));
  if (has_one_goal(task) && has_several)
    fail("--task {} has one goal; several are for --task nearest", to_string(task));
  return task;
}

std::vector<Point> wanted_goals(const Grid& grid, Point start, const WantedEnds& wanted, std::uint64_t seed) {
  std::vector<Point> goals = wanted.goals;
  for (const Point goal : goals) {
    if (const auto fault = endpoint_fault(grid, goal, "goal")) throw InputError(*fault);
  }
  if (wanted.random_goals == 0) return goals;
  // Another stream than that of the random starts.
  for (const Query drawn : random_queries(grid, start, wanted.random_goals, Random::mix(seed + 1)))
    goals.push_back(drawn.goal);
  return goals;
}

Endpoints choose_endpoints(const Maze& maze, const WantedEnds& wanted) {
  const bool has_own_goals = !wanted.goals.empty() || wanted.random_goals > 0;
  const bool has_several = has_several_goals(wanted.task);
  if (has_one_goal(wanted.task))
    return choose_endpoints(maze, wanted.start,
                            wanted.goals.empty() ? std::nullopt : std::optional(wanted.goals[0]));
  if (has_several && !has_own_goals && maze.goals.empty())
    fail("no goal is marked; give the goals with --goal or --random-goals");
  const auto [point, rule] = lone_start(maze, wanted.start);
  const Query query{point.value(), point.value()};
  if (!has_several) return {query, rule, ""};
  if (!has_own_goals) return {query, rule, "marked", maze.goals};
  return {query, rule, wanted.goals.empty() ? "random" : "given",
          wanted_goals(maze.grid, query.start, wanted, 1)};
}

std::string describe_goals(const Endpoints& ends) {
  if (ends.goal_rule.empty()) return "";
  if (ends.goals.empty()) return fmt::format("{} ({})", to_string(ends.query.goal), ends.goal_rule);
  return fmt::format("the nearest of {} ({})", ends.goals.size(), ends.goal_rule);
}

std::vector<Query> random_queries(const Grid& grid, Point cell, std::size_t count, std::uint64_t seed) {
  const Grid region = region_of(grid, cell);
  std::vector<std::int64_t> cells_above{0};
  for (int y = 0; y < region.height(); ++y) {
    cells_above.push_back(cells_above.back());
    for (int word = 0; word < region.words_per_row(); ++word) {
      cells_above.back() += std::popcount(region.row(y)[word]);
    }
  }
  // Another stream than the one that made the maze from the same seed.
  Random random(~seed);
  const auto draw = [&] {
    const std::int64_t n = random.below(cells_above.back());
    const auto row = std::upper_bound(cells_above.begin(), cells_above.end(), n) - 1;
    return nth_open_cell(region, static_cast<int>(row - cells_above.begin()), n - *row);
  };
  std::vector<Query> queries(count);
  for (Query& query : queries) {
    query.start = draw();
    query.goal = draw();
  }
  return queries;
}

}  // namespace mazebench::inline grid
