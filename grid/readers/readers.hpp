// The readers behind maze_file.hpp.
#pragma once

#include "mazebench/grid/maze_file.hpp"
#include "mazebench/grid/readers/images/decoders.hpp"
#include "mazebench/grid/readers/text/rows.hpp"

namespace mazebench::readers {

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
Grid read_water(const std::filesystem::path& map);
// From the header of a Moving AI map. Nothing for another file.
std::optional<Point> read_stated_size(const std::filesystem::path& map);
std::optional<std::filesystem::path> picture_of_ros_map(const std::filesystem::path& path);

}  // namespace mazebench::readers
