// Reading and writing maze files. docs/formats.md describes the formats.
#pragma once

#include <filesystem>
#include <functional>

#include "mazebench/grid/grid.hpp"

namespace mazebench {

struct ReadOptions {
  // The symbols that are walls; all others are then floor or markers.
  // For an array, also values, as in "100,-1". For an image: "opaque", "transparent" or colours.
  std::string walls{};
  // Swaps walls and floor.
  bool invert = false;
  // Hears of each choice that the reader makes, such as passing over a title.
  std::function<void(const std::string&)> note = [](const std::string&) {};
  // For an image: the pixels to a cell, or find_cell_size. With 0 a pixel is a cell, unless lines part tiles.
  int cell_size = 0;
  // For an image: what lies round the maze's outer wall may be walked on.
  bool keep_margin = false;
  // Reads a cost for each cell: "values" for the file's own numbers, or a table such as "A=1,B=2.5".
  std::string costs{};

  static constexpr int find_cell_size = -1;
};

// The content decides the format. Throws InputError.
Maze read_maze(const std::filesystem::path& path, const ReadOptions& options = {});
Maze parse_maze(std::string_view bytes, const ReadOptions& options = {});

// The extension decides the format. Throws InputError for an unknown one.
void write_maze(const std::filesystem::path& path, const Maze& maze);

}  // namespace mazebench
