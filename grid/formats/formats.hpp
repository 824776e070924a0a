// The readers and writers behind maze_file.hpp.
#pragma once

#include <ostream>

#include "mazebench/grid/formats/rows.hpp"
#include "mazebench/grid/images/image.hpp"
#include "mazebench/grid/maze_file.hpp"

namespace mazebench {

// Each reader returns nothing if the content is not in its format, and throws if it is but is damaged.
std::optional<Maze> parse_npy(std::string_view bytes, const ReadOptions& options);
// The folder is that of the file, if there is one.
std::optional<Maze> parse_ros_map(std::string_view text, const std::optional<std::filesystem::path>& folder,
                                  const ReadOptions& options);
std::optional<Maze> parse_moving_ai(const Lines& lines, const ReadOptions& options);
std::optional<Maze> parse_pyamaze(const Lines& lines, const ReadOptions& options);
std::optional<Maze> parse_literal(std::string_view text, const ReadOptions& options);
std::optional<Maze> parse_wall_drawing(const Body& body, const ReadOptions& options);

// Character mazes and matrices: the reader of last resort.
Maze parse_symbol_grid(const Body& body, const ReadOptions& options);
Maze parse_separated_rows(Lines rows, const ReadOptions& options);
// A drawing or a grid of symbols, with any text round it.
Maze parse_lines(const Lines& lines, const ReadOptions& options);

// In a picture of our own, each pixel is a cell and nothing needs guessing.
Maze maze_of_picture(const Image& image, bool is_own, const ReadOptions& options);
Maze maze_of_robot_map(Grid free, const ReadOptions& options);

// The cells that are W in a Moving AI map. A file of another format has none.
Grid water_of(const std::filesystem::path& map);
// From the header of a Moving AI map. Nothing for another file.
std::optional<Point> stated_size_of(const std::filesystem::path& map);

void write_moving_ai(std::ostream& out, const Maze& maze);
void write_characters(std::ostream& out, const Maze& maze);
void write_matrix(std::ostream& out, const Grid& grid, char separator);
void write_maze_png(std::ostream& out, const Maze& maze);
void write_pbm(std::ostream& out, const Maze& maze);
void write_pgm(std::ostream& out, const Maze& maze);

// The file, and the picture that it names if it is a ROS map.
std::vector<std::filesystem::path> files_of_maze(const std::filesystem::path& path);
std::optional<std::filesystem::path> picture_of_ros_map(const std::filesystem::path& path);

// Throws what write_maze would for this name, so that nobody waits for a maze that cannot be saved.
void check_maze_extension(const std::filesystem::path& path);
// Whether the format of this name stores the start and the goal.
bool keeps_endpoints(const std::filesystem::path& path);

}  // namespace mazebench
