// The formats in which a maze or a picture is saved.
#pragma once

#include <cmath>
#include <filesystem>
#include <functional>
#include <ostream>

#include "mazebench/grid/grid.hpp"
#include "mazebench/grid/image.hpp"

namespace mazebench::inline grid {

void write_characters(std::ostream& out, const Maze& maze);
inline double cost_or_infinity(const Grid& grid, const CellCosts& costs, Point cell) {
  return grid.is_open(cell) ? costs.at(cell) : HUGE_VAL;
}

// As text, with `inf` for a wall.
void write_cost_rows(std::ostream& out, const Maze& maze, char separator);

// A number for each cell, row by row: in 8 bytes with the lowest first, and the same after NumPy's header.
void write_doubles(std::ostream& out, const Grid& grid, const std::function<double(Point)>& value_at);
void write_npy(std::ostream& out, const Grid& grid, const std::function<double(Point)>& value_at);

void write_maze_png(std::ostream& out, const Maze& maze);
void encode_png(std::ostream& out, const Image& image);

// Throws what write_maze would for this name, so that nobody waits for a maze that cannot be saved.
void check_maze_extension(const std::filesystem::path& path);
// Whether the format of this name stores the start and the goal.
bool keeps_endpoints(const std::filesystem::path& path);

}  // namespace mazebench::inline grid
