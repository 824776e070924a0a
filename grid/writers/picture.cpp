#include "mazebench/grid/writers/picture.hpp"

#include <algorithm>
#include <map>

#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::inline grid {
namespace {

constexpr Pixel wall_colour{32, 33, 40};
constexpr Pixel floor_colour{255, 255, 255};
constexpr Pixel path_colour{213, 40, 20};
constexpr Pixel start_colour{0, 135, 70};
constexpr Pixel goal_colour{130, 30, 170};

Pixel blend(Pixel a, Pixel b, double share_of_b) {
  const auto mix = [&](int x, int y) { return static_cast<std::uint8_t>(x + (y - x) * share_of_b); };
  return {mix(a.red, b.red), mix(a.green, b.green), mix(a.blue, b.blue)};
}

// From yellow (early) through green to blue (late). It darkens all the way, so it also reads in grey.
Pixel order_colour(double share) {
  constexpr Pixel early{253, 235, 130};
  constexpr Pixel middle{125, 205, 175};
  constexpr Pixel late{85, 135, 220};
  return share < 0.5 ? blend(early, middle, 2 * share) : blend(middle, late, 2 * share - 1);
}

std::string css(Pixel colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

void stamp_square(Image& image, Point centre, int side, Pixel colour) {
  const Point corner = centre - Point{side / 2, side / 2};
  for (int y = std::max(0, corner.y); y < std::min(image.height, corner.y + side); ++y) {
    for (int x = std::max(0, corner.x); x < std::min(image.width, corner.x + side); ++x)
      image.at(x, y) = colour;
  }
}

}  // namespace

Picture::Picture(const Grid& grid, int most_tiles)
    : grid_(grid),
      shrink_((std::max(grid.width(), grid.height()) + most_tiles - 1) / most_tiles),
      tiles_{(grid.width() + shrink_ - 1) / shrink_, (grid.height() + shrink_ - 1) / shrink_},
      order_(static_cast<std::size_t>(tiles_.x) * tiles_.y) {}

void Picture::explore(Point cell) {
  if (grid_.contains(cell) && order_[tile_of(cell)] == 0) order_[tile_of(cell)] = ++explored_tiles_;
}

void Picture::set_answer(Query query, const Path& path) {
  const auto tile = [&](Point cell) { return Point{cell.x / shrink_, cell.y / shrink_}; };
  ends_ = Query{tile(query.start), tile(query.goal)};
  for (const Point cell : path) {
    if (path_.empty() || path_.back() != tile(cell)) path_.push_back(tile(cell));
  }
}

int Picture::zoom() const { return std::clamp(1024 / std::max(tiles_.x, tiles_.y), 1, 32); }

Image Picture::background() const {
  std::vector<std::uint32_t> open(order_.size());
  for (int y = 0; y < grid_.height(); ++y) {
    for (int x = 0; x < grid_.width(); ++x) open[tile_of({x, y})] += grid_.is_open({x, y}) ? 1 : 0;
  }
  Image image(tiles_.x, tiles_.y);
  for (int y = 0; y < tiles_.y; ++y) {
    for (int x = 0; x < tiles_.x; ++x) {
      const std::size_t tile = tile_of(Point{x, y} * shrink_);
      const double cells =
          std::min(shrink_, grid_.width() - x * shrink_) * std::min(shrink_, grid_.height() - y * shrink_);
      const Pixel floor =
          order_[tile] == 0 ? floor_colour : order_colour(1.0 * order_[tile] / explored_tiles_);
      const double wall_share = 1 - open[tile] / cells;
      // Squaring keeps a scaled-down maze, which is half wall, light enough to show its colours.
      image.at(x, y) = blend(floor, wall_colour, wall_share * wall_share);
    }
  }
  return image;
}

Image Picture::render() const {
  const Image tiles = background();
  const int scale = zoom();
  Image image(std::int64_t{tiles.width} * scale, std::int64_t{tiles.height} * scale);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) image.at(x, y) = tiles.at(x / scale, y / scale);
  }
  const auto centre = [&](Point tile) { return tile * scale + Point{scale / 2, scale / 2}; };
  const int longer = std::max(image.width, image.height);
  const int line = std::max({1, scale * 2 / 5, longer / 600});
  for (std::size_t i = 1; i < path_.size(); ++i) {
    const Point step = path_[i] - path_[i - 1];
    for (int along = 0; along <= scale; ++along)
      stamp_square(image, centre(path_[i - 1]) + step * along, line, path_colour);
  }
  if (ends_) {
    const int marker = std::max(scale * 4 / 5, longer / 70);
    stamp_square(image, centre(ends_->start), marker, start_colour);
    stamp_square(image, centre(ends_->goal), marker, goal_colour);
  }
  return image;
}

void Picture::write_svg(std::ostream& out) const {
  out << fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {} {}">)",
                     tiles_.x * zoom(), tiles_.y * zoom(), tiles_.x, tiles_.y)
      << "\n<g shape-rendering=\"crispEdges\">\n";
  // One path for each colour, made of runs, keeps the file small.
  const Image tiles = background();
  std::map<std::string, std::string> runs;
  for (int y = 0; y < tiles.height; ++y) {
    for (int x = 0, end = 0; x < tiles.width; x = end) {
      while (end < tiles.width && tiles.at(end, y) == tiles.at(x, y)) ++end;
      runs[css(tiles.at(x, y))] += fmt::format("M{} {}.5h{}", x, y, end - x);
    }
  }
  for (const auto& [colour, data] : runs)
    out << fmt::format("<path stroke=\"{}\" d=\"{}\"/>\n", colour, data);
  const double longer = std::max(tiles_.x, tiles_.y);
  out << fmt::format(
      R"(</g><polyline fill="none" stroke="{}" stroke-width="{:.2f}" stroke-linejoin="round" points=")",
      css(path_colour), std::max(0.4, longer / 600));
  for (const Point tile : path_) out << fmt::format("{}.5,{}.5 ", tile.x, tile.y);
  out << "\"/>\n";
  if (ends_) {
    for (const auto& [tile, colour] :
         {std::pair(ends_->start, start_colour), std::pair(ends_->goal, goal_colour)}) {
      out << fmt::format("<circle cx=\"{}.5\" cy=\"{}.5\" r=\"{:.2f}\" fill=\"{}\"/>\n", tile.x, tile.y,
                         std::max(0.45, longer / 120), css(colour));
    }
  }
  out << "</svg>\n";
}

void Picture::check_extension(const std::filesystem::path& path) {
  if (extension_of(path) != ".png" && extension_of(path) != ".svg")
    fail("{}: a picture must be .png or .svg", path.string());
}

void Picture::write(const std::filesystem::path& path) const {
  check_extension(path);
  write_file(path, [&](std::ostream& out) {
    extension_of(path) == ".svg" ? write_svg(out) : encode_png(out, render());
  });
}

std::string draw_as_text(const Grid& grid, Query query, const Path& path, bool for_terminal) {
  std::vector<std::string_view> cells(grid.cells());
  const auto at = [&](Point cell) -> std::string_view& {
    return cells[static_cast<std::size_t>(cell.y) * grid.width() + cell.x];
  };
  for (const Point cell : path) at(cell) = for_terminal ? "\x1b[41m..\x1b[0m" : "..";
  at(query.goal) = for_terminal ? "\x1b[45;97mG \x1b[0m" : "G ";
  at(query.start) = for_terminal ? "\x1b[42;97mS \x1b[0m" : "S ";
  const std::string_view wall = for_terminal ? "██" : "##";
  std::string text;
  for (int y = 0; y < grid.height(); ++y, text += '\n') {
    for (int x = 0; x < grid.width(); ++x) {
      if (at({x, y}).empty()) at({x, y}) = grid.is_open({x, y}) ? "  " : wall;
      text += at({x, y});
    }
  }
  return text;
}

}  // namespace mazebench::inline grid
