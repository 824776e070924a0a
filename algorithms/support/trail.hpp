// Building the returned path or field, the same way for every solver.
#pragma once

#include "mazebench/grid/problem.hpp"

namespace mazebench::inline algorithms {

// Steps as indices into all_steps: an eighth of a path's size, for as long as its length is unknown.
using Trail = std::vector<std::uint8_t>;

constexpr std::uint8_t opposite(unsigned direction) { return static_cast<std::uint8_t>(direction ^ 2); }

// An empty path with room for exactly so many cells.
Path reserve_path(std::size_t cells);

// An empty field with room for the grid, and one in which nothing is reached.
DistanceField reserve_field(const Grid& grid);
DistanceField blank_field(const Grid& grid);

// The path from `start` along the trail.
Path follow(Point start, const Trail& trail);

// The same way, walked from its other end.
void turn_round(Trail& trail);

}  // namespace mazebench::inline algorithms
