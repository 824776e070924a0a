#include "mazebench/grid/writers/picture.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/writers/colours.hpp"
#include "mazebench/grid/writers/lettering.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::inline grid {
namespace {

// In pixels.
constexpr int least_scale_width = 320;
constexpr int svg_scale_height = 52;

void stamp_square(Image& image, Point centre, int side, Pixel colour) {
  const Point corner = centre - Point{side / 2, side / 2};
  for (int y = std::max(0, corner.y); y < std::min(image.height, corner.y + side); ++y) {
    for (int x = std::max(0, corner.x); x < std::min(image.width, corner.x + side); ++x)
      image.at(x, y) = colour;
  }
}

}  // namespace

Picture::Picture(const Grid& grid, int most_tiles, int pixels)
    : grid_(grid),
      shrink_((std::max(grid.width(), grid.height()) + most_tiles - 1) / most_tiles),
      tiles_{(grid.width() + shrink_ - 1) / shrink_, (grid.height() + shrink_ - 1) / shrink_},
      zoom_(std::clamp(pixels / std::max(tiles_.x, tiles_.y), 1, 32)),
      order_(static_cast<std::size_t>(tiles_.x) * tiles_.y),
      explorers_(order_.size()) {
  std::vector<std::uint32_t> open(order_.size());
  for (int y = 0; y < grid_.height(); ++y) {
    for (int x = 0; x < grid_.width(); ++x) open[tile_of({x, y})] += grid_.is_open({x, y}) ? 1 : 0;
  }
  for (int y = 0; y < grid_.height(); y += shrink_) {
    for (int x = 0; x < grid_.width(); x += shrink_) {
      const double cells = 1.0 * std::min(shrink_, grid_.width() - x) * std::min(shrink_, grid_.height() - y);
      const double share = 1 - open[tile_of({x, y})] / cells;
      // Squaring keeps a scaled-down maze, which is half wall, light enough to show its colours.
      walls_.push_back(static_cast<std::uint8_t>(std::lround(wall_steps * share * share)));
    }
  }
}

void Picture::explore(Point cell) {
  ++expansions_;
  const auto thread =
      std::find(threads_.begin(), threads_.end(), std::this_thread::get_id()) - threads_.begin();
  if (thread == std::ssize(threads_)) threads_.push_back(std::this_thread::get_id());
  if (!grid_.contains(cell) || order_[tile_of(cell)] != 0) return;
  order_[tile_of(cell)] = expansions_;
  explorers_[tile_of(cell)] = static_cast<std::uint16_t>(thread);
}

void Picture::shade(std::string_view name, const std::function<double(Point)>& value_at) {
  std::vector<std::pair<double, int>> sums(order_.size());
  double least = HUGE_VAL;
  double greatest = 0;
  for (int y = 0; y < grid_.height(); ++y) {
    for (int x = 0; x < grid_.width(); ++x) {
      const double value = grid_.is_open({x, y}) ? value_at({x, y}) : HUGE_VAL;
      if (std::isinf(value)) continue;
      auto& [sum, cells] = sums[tile_of({x, y})];
      sum += value;
      ++cells;
      least = std::min(least, value);
      greatest = std::max(greatest, value);
    }
  }
  for (const auto& [sum, cells] : sums)
    shades_.push_back(cells == 0          ? NAN
                      : greatest == least ? 0
                                          : static_cast<float>((sum / cells - least) / (greatest - least)));
  scale_texts_ = {fmt::format("{:.7g}", least), std::string(name), fmt::format("{:.7g}", greatest)};
}

void Picture::shade_costs(const CellCosts& costs) {
  if (!costs.empty()) shade("cost", [&](Point cell) { return costs.at(cell); });
}

void Picture::shade_distances(const DistanceField& field) {
  shade("distance", [&](Point cell) { return field[grid_.index_of(cell)]; });
}

Pixel Picture::floor_of(std::size_t tile, Moment moment) const {
  // Few enough steps for the colours of an SVG.
  constexpr float steps = 128;
  if (!shades_.empty())
    return std::isnan(shades_[tile]) ? floor_colour : scale_colour(std::round(shades_[tile] * steps) / steps);
  if (order_[tile] == 0 || order_[tile] > moment.expansions) return floor_colour;
  if (moment.colouring == Colouring::thread) return thread_colours[explorers_[tile] % thread_colours.size()];
  return order_colour(static_cast<double>(order_[tile]) /
                      static_cast<double>(moment.scale_end > 0 ? moment.scale_end : expansions_));
}

void Picture::set_answer(Point start, const std::vector<Point>& goals, const Path& path) {
  const auto tile = [&](Point cell) { return Point{cell.x / shrink_, cell.y / shrink_}; };
  for (const Point goal : goals) marks_.emplace_back(tile(goal), goal_colour);
  marks_.emplace_back(tile(start), start_colour);
  for (const Point cell : path) {
    if (path_.empty() || path_.back() != tile(cell)) path_.push_back(tile(cell));
  }
}

Image Picture::background(Moment moment) const {
  Image image(tiles_.x, tiles_.y);
  for (std::size_t tile = 0; tile < walls_.size(); ++tile)
    image.pixels[tile] = blend(floor_of(tile, moment), wall_colour, 1.0 * walls_[tile] / wall_steps);
  return image;
}

Image Picture::render(Moment moment) const {
  const Image tiles = background(moment);
  const int scale = zoom();
  Image image(std::int64_t{tiles.width} * scale, std::int64_t{tiles.height} * scale);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) image.at(x, y) = tiles.at(x / scale, y / scale);
  }
  const auto centre = [&](Point tile) { return tile * scale + Point{scale / 2, scale / 2}; };
  const int longer = std::max(image.width, image.height);
  const int line = std::max({1, scale * 2 / 5, longer / 600});
  for (std::size_t i = 1; i < path_.size() && moment.expansions >= expansions_; ++i) {
    const Point step = path_[i] - path_[i - 1];
    for (int along = 0; along <= scale; ++along)
      stamp_square(image, centre(path_[i - 1]) + step * along, line, path_colour);
  }
  const int marker = std::max(scale * 4 / 5, longer / 70);
  for (const auto& [tile, colour] : marks_) stamp_square(image, centre(tile), marker, colour);
  return shades_.empty() ? image : with_scale(image);
}

Image Picture::with_scale(const Image& maze) const {
  const int dot = std::max(2, maze.width / 256);
  Image image(std::max(maze.width, least_scale_width), maze.height + 16 * dot);
  std::fill(image.pixels.begin(), image.pixels.end(), floor_colour);
  for (int y = 0; y < maze.height; ++y) {
    for (int x = 0; x < maze.width; ++x) image.at(x, y) = maze.at(x, y);
  }
  for (int y = maze.height + 2 * dot; y < maze.height + 7 * dot; ++y) {
    for (int x = 0; x < image.width; ++x) image.at(x, y) = scale_colour(x / (image.width - 1.0));
  }
  for (int place = 0; place < 3; ++place) {
    const int room = image.width - dot - static_cast<int>(scale_texts_[place].size()) * letter_size.x * dot;
    draw_text(image, {dot + room * place / 2, maze.height + 9 * dot}, scale_texts_[place], dot, wall_colour);
  }
  return image;
}

void Picture::write_svg_scale(std::ostream& out) const {
  const int width = std::max(tiles_.x * zoom(), least_scale_width);
  out << fmt::format(
             R"svg(<g transform="scale({}) translate(0 {})" font-family="sans-serif" font-size="16">)svg",
             1.0 / zoom(), tiles_.y * zoom())
      << svg_gradient("scale");
  out << fmt::format(
      R"svg(<rect width="{0}" height="{1}" fill="white"/><rect y="8" width="{0}" height="18" fill="url(#scale)"/>)svg",
      width, svg_scale_height);
  for (int place = 0; place < 3; ++place)
    out << fmt::format(R"(<text x="{}" y="44" text-anchor="{}">{}</text>)", 2 + (width - 4) * place / 2,
                       svg_anchors[place], scale_texts_[place]);
  out << "</g>\n";
}

void Picture::write_svg(std::ostream& out) const {
  Point size = tiles_ * zoom();
  if (!shades_.empty()) size = {std::max(size.x, least_scale_width), size.y + svg_scale_height};
  out << fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {} {}">)",
                     size.x, size.y, 1.0 * size.x / zoom(), 1.0 * size.y / zoom())
      << '\n';
  write_svg_shapes(out);
  if (!shades_.empty()) write_svg_scale(out);
  out << "</svg>\n";
}

void Picture::write_svg_shapes(std::ostream& out, Moment moment) const {
  out << "<g shape-rendering=\"crispEdges\">\n";
  // One path for each colour, made of runs, keeps the file small.
  const Image tiles = background(moment);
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
  for (const auto& [tile, colour] : marks_) {
    out << fmt::format("<circle cx=\"{}.5\" cy=\"{}.5\" r=\"{:.2f}\" fill=\"{}\"/>\n", tile.x, tile.y,
                       std::max(0.45, longer / 120), css(colour));
  }
}

void Picture::write(const std::filesystem::path& path) const {
  write_file(path, [&](std::ostream& out) {
    extension_of(path) == ".svg" ? write_svg(out) : encode_png(out, render());
  });
}

std::string draw_as_text(const Grid& grid, Point start, const std::vector<Point>& goals, const Path& path,
                         bool for_terminal) {
  std::vector<std::string_view> cells(grid.cells());
  const auto at = [&](Point cell) -> std::string_view& { return cells[grid.index_of(cell)]; };
  for (const Point cell : path) at(cell) = for_terminal ? "\x1b[41m..\x1b[0m" : "..";
  for (const Point goal : goals) at(goal) = for_terminal ? "\x1b[45;97mG \x1b[0m" : "G ";
  at(start) = for_terminal ? "\x1b[42;97mS \x1b[0m" : "S ";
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
