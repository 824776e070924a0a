// What each symbol of a maze means. That depends on which other symbols the maze uses.
#pragma once

#include <map>

#include "mazebench/grid/maze_file.hpp"
#include "mazebench/grid/readers/text/symbols.hpp"

namespace mazebench::readers {

enum class Meaning : std::uint8_t { floor, wall, start, goal };
using Legend = std::map<Symbol, Meaning>;

// The symbols of a maze, each with the place where it first stands.
struct Census {
  struct Sighting {
    std::size_t line;
    std::size_t column;
    std::int64_t count = 0;
  };

  // Throws InputError if there are too many numbers for a maze.
  void add_row(std::u32string_view cells, std::size_t line, std::size_t indent = 0);
  bool has(Symbol symbol) const { return symbols.contains(symbol); }
  std::string place_of(Symbol symbol) const;

  std::string_view row_name = "line";
  std::map<Symbol, Sighting> symbols{};
};

// For characters, 0 and 1 among them. Throws InputError where it would have to guess.
Legend read_legend(const Census& census, const ReadOptions& options);

// The symbols that --walls names.
Symbols named_walls(const Census& census, const ReadOptions& options);

// Whether mazes commonly use it for a wall, or for a wall or floor.
bool is_wall_symbol(Symbol symbol);
bool is_terrain_symbol(Symbol symbol);

// Start or goal for the usual marker letters, else floor.
Meaning marker_meaning(Symbol symbol);

void put_cell(Maze& maze, Point cell, Meaning meaning);
// A marked cell is floor, whatever has happened to the grid.
void open_marks(Maze& maze);

}  // namespace mazebench::readers
