// Reading and writing maze files. docs/formats.md describes the formats.
#pragma once

#include <filesystem>
#include <functional>

#include "mazebench/grid/grid.hpp"

namespace mazebench {

struct ReadOptions {
  // The symbols that are walls; all others are then floor or markers.
  // For an image: "opaque" or "transparent".
  std::string walls{};
  // Swaps walls and floor.
  bool invert = false;
  // Hears of each choice that the reader makes, such as passing over a title.
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

// The content decides the format. Throws InputError.
Maze read_maze(const std::filesystem::path& path, const ReadOptions& options = {});
Maze parse_maze(std::string_view bytes, const ReadOptions& options = {});

// The extension decides the format. Throws InputError for an unknown one.
void write_maze(const std::filesystem::path& path, const Maze& maze);

}  // namespace mazebench
