// The readers and writers behind maze_file.hpp.
#pragma once

#include <ostream>

#include "mazebench/grid/formats/lines.hpp"
#include "mazebench/grid/maze_file.hpp"

namespace mazebench {

// Each reader returns nothing if the content is not in its format, and throws if it is but is damaged.
std::optional<Maze> parse_image(std::string_view bytes, const ReadOptions& options);
std::optional<Maze> parse_moving_ai(const Lines& lines, const ReadOptions& options);
std::optional<Maze> parse_wall_drawing(const Lines& lines, const ReadOptions& options);
// Character mazes and matrices: the reader of last resort.
Maze parse_symbol_grid(const Lines& lines, const ReadOptions& options);

void write_moving_ai(std::ostream& out, const Maze& maze);
void write_characters(std::ostream& out, const Maze& maze);
void write_matrix(std::ostream& out, const Grid& grid, char separator);
void write_maze_png(std::ostream& out, const Maze& maze);
void write_pbm(std::ostream& out, const Maze& maze);
void write_pgm(std::ostream& out, const Maze& maze);

// Throws what write_maze would for this name, so that nobody waits for a maze that cannot be saved.
void check_maze_extension(const std::filesystem::path& path);
// Whether the format of this name stores the start and the goal.
bool keeps_endpoints(const std::filesystem::path& path);

}  // namespace mazebench
