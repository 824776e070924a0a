// The files in which a results folder keeps the grids that came from Python. Nothing in one is a guess.
// docs/formats.md has the layout.
#pragma once

#include <filesystem>
#include <optional>
#include <ostream>

#include "mazebench/grid/grid.hpp"

namespace mazebench::inline grid {

inline constexpr std::string_view grid_file_extension = ".grid";

struct GridFile {
  Maze maze;
  std::vector<Query> queries{};
};

void write_grid_file(std::ostream& out, const GridFile& file);

// Nothing if the bytes are in another format. Throws InputError if they are damaged.
std::optional<GridFile> parse_grid_file(std::string_view bytes);

// A file of another format has none.
std::vector<Query> queries_of(const std::filesystem::path& path);

}  // namespace mazebench::inline grid
