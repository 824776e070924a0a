// What each symbol of a text maze means. That depends on which other symbols the maze uses.
#pragma once

#include <map>

#include "mazebench/grid/maze_file.hpp"

namespace mazebench {

enum class Meaning : std::uint8_t { floor, wall, start, goal };

struct Place {
  std::size_t line;
  std::size_t column;
};

// Takes each symbol with the place where it first stands. Throws InputError where it would have to guess.
std::map<char32_t, Meaning> read_legend(const std::map<char32_t, Place>& symbols, const ReadOptions& options);

// Whether mazes commonly use it for a wall or for floor.
bool is_terrain_symbol(char32_t symbol);

// Start or goal for the usual marker letters, else floor.
Meaning marker_meaning(char32_t symbol);

void put_cell(Maze& maze, Point cell, Meaning meaning);

}  // namespace mazebench
