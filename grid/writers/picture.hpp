// Pictures of a maze with a path over the cells that a search explored, its costs or a field.
#pragma once

#include <filesystem>
#include <functional>
#include <thread>

#include "mazebench/grid/image.hpp"
#include "mazebench/grid/problem.hpp"

namespace mazebench::inline grid {

enum class Colouring : std::uint8_t { order, thread };

// How much of a search is shown, and how.
struct Moment {
  std::uint64_t expansions = UINT64_MAX;  // the path comes after the last
  std::uint64_t scale_end = 0;            // in expansions; 0 for the search's own
  Colouring colouring = Colouring::order;
};

class Picture {
 public:
  // A maze with more than `most_tiles` cells a side is scaled down: a tile then averages a square of cells. A
  // smaller one is scaled up to about `pixels`.
  explicit Picture(const Grid& grid, int most_tiles = 2048, int pixels = 1024);

  // In the order of exploration, on the thread that explored it. Only one thread may call it at a time.
  void explore(Point cell);
  std::uint64_t expansions() const { return expansions_; }
  std::size_t threads() const { return threads_.size(); }

  // In place of that. A colour scale goes under the maze. Empty costs change nothing.
  void shade_costs(const CellCosts& costs);
  void shade_distances(const DistanceField& field);

  void set_answer(Point start, const std::vector<Point>& goals, const Path& path);
  bool has_goals() const { return marks_.size() > 1; }

  // As .svg, or else as .png.
  void write(const std::filesystem::path& path) const;

  // For a larger picture. The shapes are measured in tiles.
  Image render(Moment moment = {}) const;
  void write_svg_shapes(std::ostream& out, Moment moment = {}) const;
  // Pixels for each tile, and in all.
  int zoom() const { return zoom_; }
  Point size() const { return tiles_ * zoom_; }

 private:
  std::size_t tile_of(Point cell) const {
    return static_cast<std::size_t>(cell.y / shrink_) * tiles_.x + cell.x / shrink_;
  }
  void shade(std::string_view name, const std::function<double(Point)>& value_at);
  Pixel floor_of(std::size_t tile, Moment moment) const;
  Image with_scale(const Image& maze) const;
  void write_svg_scale(std::ostream& out) const;
  Image background(Moment moment) const;
  void write_svg(std::ostream& out) const;

  const Grid& grid_;
  int shrink_;
  Point tiles_;
  int zoom_;
  std::vector<std::uint8_t> walls_;  // for each tile, their share in wall_steps
  // For each tile, the expansion that first explored it, or 0; and that one's place in threads_.
  std::vector<std::uint64_t> order_;
  std::vector<std::uint16_t> explorers_;
  std::vector<std::thread::id> threads_;
  std::uint64_t expansions_ = 0;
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
