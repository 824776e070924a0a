// Pictures of a maze with a path and the cells that a search explored.
#pragma once

#include <filesystem>

#include "mazebench/grid/grid.hpp"
#include "mazebench/grid/image.hpp"

namespace mazebench::inline grid {

class Picture {
 public:
  // A maze with more than `most_tiles` cells a side is scaled down: a tile then averages a square of cells.
  explicit Picture(const Grid& grid, int most_tiles = 2048);

  // In the order of exploration.
  void explore(Point cell);
  void set_answer(Query query, const Path& path);

  // Throws InputError unless the name ends in .png or .svg.
  static void check_extension(const std::filesystem::path& path);
  void write(const std::filesystem::path& path) const;

 private:
  std::size_t tile_of(Point cell) const {
    return static_cast<std::size_t>(cell.y / shrink_) * tiles_.x + cell.x / shrink_;
  }
  Image background() const;
  Image render() const;
  void write_svg(std::ostream& out) const;
  // Pixels for each tile.
  int zoom() const;

  const Grid& grid_;
  int shrink_;
  Point tiles_;
  // For each tile, when it was first explored; 0 for never.
  std::vector<std::uint32_t> order_;
  std::uint32_t explored_tiles_ = 0;
  // In tiles.
  std::optional<Query> ends_;
  Path path_;
};

// The maze as lines of text, two characters for each cell.
std::string draw_as_text(const Grid& grid, Query query, const Path& path, bool for_terminal);

}  // namespace mazebench::inline grid
