// The formats in which a maze or a picture is saved.
#pragma once

#include <filesystem>
#include <ostream>

#include "mazebench/grid/grid.hpp"
#include "mazebench/grid/image.hpp"

namespace mazebench::inline grid {

void write_characters(std::ostream& out, const Maze& maze);
void write_maze_png(std::ostream& out, const Maze& maze);
void encode_png(std::ostream& out, const Image& image);

// Throws what write_maze would for this name, so that nobody waits for a maze that cannot be saved.
void check_maze_extension(const std::filesystem::path& path);
// Whether the format of this name stores the start and the goal.
bool keeps_endpoints(const std::filesystem::path& path);

}  // namespace mazebench::inline grid
