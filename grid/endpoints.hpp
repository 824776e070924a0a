// Choosing where a search starts and ends.
#pragma once

#include "mazebench/grid/grid.hpp"

namespace mazebench::inline grid {

struct Endpoints {
  Query query;
  // As docs/formats.md names them.
  std::string_view start_rule;
  std::string_view goal_rule;
};

// Each end is the given point; else the marked one; else one of the two openings in an otherwise closed
// border; else the first or last cell of the largest region. Throws InputError where that is ambiguous, or
// puts one end on the other.
Endpoints choose_endpoints(const Maze& maze, std::optional<Point> start = {}, std::optional<Point> goal = {});

// A cell of the maze's `openings`, of which it must have one.
Point nearest_opening(const Maze& maze, Point point);

// Why a point cannot be an endpoint, or nothing if it can.
std::optional<std::string> endpoint_fault(const Grid& grid, Point point, std::string_view role);

// Pairs of cells drawn evenly from the region of `cell`, so each pair has a path.
std::vector<Query> random_queries(const Grid& grid, Point cell, std::size_t count, std::uint64_t seed);

}  // namespace mazebench::inline grid
