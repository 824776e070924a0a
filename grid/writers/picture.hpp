// Pictures of a maze with a path over the cells that a search explored, its costs or a field.
#pragma once

#include <filesystem>
#include <functional>

#include "mazebench/grid/image.hpp"
#include "mazebench/grid/problem.hpp"

namespace mazebench::inline grid {

class Picture {
 public:
  // A maze with more than `most_tiles` cells a side is scaled down: a tile then averages a square of cells.
  explicit Picture(const Grid& grid, int most_tiles = 2048);

  // In the order of exploration.
  void explore(Point cell);

  // In place of that. A colour scale goes under the maze. Empty costs change nothing.
  void shade_costs(const CellCosts& costs);
  void shade_distances(const DistanceField& field);

  void set_answer(Point start, const std::vector<Point>& goals, const Path& path);

  // Throws InputError unless the name ends in .png or .svg.
  static void check_extension(const std::filesystem::path& path);
  void write(const std::filesystem::path& path) const;

 private:
  std::size_t tile_of(Point cell) const {
    return static_cast<std::size_t>(cell.y / shrink_) * tiles_.x + cell.x / shrink_;
  }
  void shade(std::string_view name, const std::function<double(Point)>& value_at);
  Pixel floor_of(std::size_t tile) const;
  Image with_scale(const Image& maze) const;
  void write_svg_scale(std::ostream& out) const;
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
  // Empty, or for each tile its place on the scale, from 0 to 1; NaN for none.
  std::vector<float> shades_;
  std::array<std::string, 3> scale_texts_;  // the least value, the name and the greatest value
  // In tiles.
  std::vector<std::pair<Point, Pixel>> marks_;
  Path path_;
};

// The maze as lines of text, two characters for each cell.
std::string draw_as_text(const Grid& grid, Point start, const std::vector<Point>& goals, const Path& path,
                         bool for_terminal);

}  // namespace mazebench::inline grid
