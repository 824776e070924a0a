// The numbers behind the choices of auto. Each is what one method costs in the units of another, as measured
// on many families and sizes. None changes an answer.
#pragma once

#include <cstdint>

namespace mazebench::solvers::tuning {

// Ends are near if the square that they span is under this share of the grid.
inline constexpr double near_share = 1.0 / 256;

// Moves 4, in the time that the search by detours takes for a word. What its rivals cost for each cell that
// they cover:
inline constexpr double skeleton_words = 0.02;
inline constexpr double frontier_words = 0.05;
inline constexpr double frontier_words_in_rooms = 0.015;
// A thin frontier fills its windows badly, and it must be traced back. That is as dear as so many cells for
// each step.
inline constexpr double frontier_cells_for_a_step = 1200;
// What any of them costs on the smallest grid, mostly in page faults.
inline constexpr double least_words = 2048;
// The shares of a rival's cost that it may spend before it has gained any ground.
inline constexpr double stake_for_near_ends = 0.25;
inline constexpr double stake_for_a_pocket = 0.015;

// Octile, in expansions of A*. What it takes to lay the grid out for jps:
inline constexpr double least_expansions = 64;
inline constexpr double cells_laid_out_in_an_expansion = 512;
// A* is not begun unless it may take so many for each step between the ends.
inline constexpr double expansions_for_a_step = 64;
// In the steps of Probe::add_work.
inline constexpr std::uint64_t steps_for_an_expansion = 16;

// Tiles cost the same for any area, and jps pays for the tips of walls in it (support/clutter.hpp).
inline constexpr double least_corners_for_tiles = 0.05;
inline constexpr double jps_work_for_a_corner = 100;
// In thin corridors a sweep gains only a few cells.
inline constexpr double least_open_squares_for_tiles = 0.1;
// Between nearer ends, most of a tile is off the way.
inline constexpr double least_distance_for_tiles = 1024;

// Fields without costs. Each tip of a wall costs tiles more sweeps, and windows nothing.
inline constexpr double least_corners_for_windows = 0.05;
// What bfs takes more than the writing of the field, in the steps of Probe::add_work.
inline constexpr double bfs_steps_for_a_cell = 1.5;

// With costs, in the work of the search by tiles. What a serial search takes for a cell depends on whether
// the first way into it is its best, and on whether the costs are so far apart that it needs a heap.
inline constexpr double first_way_work = 10;
inline constexpr double relaxing_work = 25;
inline constexpr double diagonal_relaxing_work = 40;
inline constexpr double heap_work = 150;
inline constexpr double heap_cost_ratio = 1e5;
inline constexpr double astar_work = 80;

// With costs, in expansions of A*: a few visits to tiles, and the pages that tiles first touch on a large
// grid.
inline constexpr double first_visits = 48;
inline constexpr double first_pages = 1500;
// Tiles take as long as one expansion for so many cells of the square of the ground gained.
inline constexpr double area_of_an_expansion = 400;

}  // namespace mazebench::solvers::tuning
