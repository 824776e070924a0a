// Choosing where a search starts and ends.
#pragma once

#include "mazebench/grid/task_traits.hpp"

namespace mazebench::inline grid {

struct Endpoints {
  Query query;
  // As docs/formats.md names them.
  std::string_view start_rule;
  std::string_view goal_rule;
  std::vector<Point> goals{};  // of `nearest`
};

// What a user has said of the ends.
struct WantedEnds {
  TaskKind task = TaskKind::path;
  std::optional<Point> start{};
  std::vector<Point> goals{};
  std::size_t random_goals = 0;
};

// Several goals or random ones imply `nearest`. Throws InputError if the given task has no use for them.
TaskKind implied_task(std::optional<TaskKind> given, const WantedEnds& wanted);

// Each end is the given point; else the marked one; else one of the two openings in an otherwise closed
// border; else the first or last cell of the largest region. Throws InputError where that is ambiguous, or
// puts one end on the other.
Endpoints choose_endpoints(const Maze& maze, std::optional<Point> start = {}, std::optional<Point> goal = {});

// For any task. Unless it is `path`, the query's goal is its start.
Endpoints choose_endpoints(const Maze& maze, const WantedEnds& wanted);

// Such as "3,4 (marked)". Empty for a field.
std::string describe_goals(const Endpoints& ends);

// The given goals of `nearest`, or else random ones in the region of the start. Throws InputError.
std::vector<Point> wanted_goals(const Grid& grid, Point start, const WantedEnds& wanted, std::uint64_t seed);

// A cell of the maze's `openings`, of which it must have one.
Point nearest_opening(const Maze& maze, Point point);

// Why a point cannot be an endpoint, or nothing if it can.
std::optional<std::string> endpoint_fault(const Grid& grid, Point point, std::string_view role);

// Pairs of cells drawn evenly from the region of `cell`, so each pair has a path.
std::vector<Query> random_queries(const Grid& grid, Point cell, std::size_t count, std::uint64_t seed);

}  // namespace mazebench::inline grid
