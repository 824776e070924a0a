#include "mazebench/grid/writers/gallery.hpp"

#include <algorithm>

#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/writers/colours.hpp"
#include "mazebench/grid/writers/gif.hpp"
#include "mazebench/grid/writers/lettering.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::inline grid {
namespace {

// In pixels.
constexpr int dot = 2;
constexpr int letter_width = letter_size.x * dot;
constexpr int line_height = 18;
constexpr int gap = 16;
constexpr int swatch = 10;
constexpr int least_panel_width = 240;
constexpr int scale_width = 360;

// In hundredths of a second.
constexpr int frames = 60;
constexpr int frame_time = 8;
constexpr int last_frame_time = 300;

// Such mazes are put one under the other.
bool is_wide(const Grid& grid) { return grid.width() > 4 * grid.height(); }

int width_of(const std::string& text) { return letter_width * static_cast<int>(text.size()); }
int room_for_key(const std::string& text) { return swatch + letter_width + width_of(text) + gap; }

void fill(Image& image, Point corner, Point size, Pixel colour) {
  for (int y = corner.y; y < corner.y + size.y; ++y) std::fill_n(&image.at(corner.x, y), size.x, colour);
}

std::string svg_text(Point corner, const std::string& text, std::string_view more = "") {
  std::string escaped;
  for (const char letter : text)
    escaped += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
  return fmt::format("<text x=\"{}\" y=\"{}\" {}>{}</text>\n", corner.x, corner.y + swatch, more, escaped);
}

}  // namespace

Gallery::Gallery(const Grid& grid, std::size_t panels, Colouring colouring)
    : grid_(grid),
      panel_side_(panels == 1 || is_wide(grid) ? 1280
                  : panels == 2                ? 640
                                               : 400),
      colouring_(colouring) {}

Gallery::Panel& Gallery::add_panel() {
  return panels_.emplace_back(Picture(grid_, panel_side_, panel_side_), std::vector<std::string>{});
}

std::uint64_t Gallery::most_expansions() const {
  std::uint64_t most = 1;
  for (const Panel& panel : panels_) most = std::max(most, panel.picture.expansions());
  return most;
}

std::vector<Gallery::Key> Gallery::keys() const {
  std::vector<Key> all{{start_colour, "start"}};
  if (panels_[0].picture.has_goals()) all.insert(all.end(), {{goal_colour, "goal"}, {path_colour, "path"}});
  std::size_t threads = 0;
  for (const Panel& panel : panels_) threads = std::max(threads, panel.picture.threads());
  const std::size_t colours = thread_colours.size();
  for (std::size_t i = 0; colouring_ == Colouring::thread && i < std::min(threads, colours); ++i)
    all.push_back({thread_colours[i],
                   fmt::format("thread {}{}", i + 1,
                               i + colours < threads ? fmt::format(", {}...", i + colours + 1) : "")});
  return all;
}

std::array<std::string, 3> Gallery::scale_texts() const {
  return {"0", "expansions so far", std::to_string(most_expansions())};
}

Point Gallery::Layout::corner_of(std::size_t place) const {
  return {gap + static_cast<int>(place % columns) * (panel.x + gap),
          gap + static_cast<int>(place / columns) * (panel.y + gap)};
}

Gallery::Layout Gallery::lay_out() const {
  const int most_columns = is_wide(grid_) ? 1 : 4;
  const auto count = static_cast<int>(panels_.size());
  const int rows = (count + most_columns - 1) / most_columns;
  Layout layout{.panel = panels_[0].picture.size(),
                .size = {},
                .columns = (count + rows - 1) / rows,
                .heading = 0,
                .legend_top = 0};
  layout.panel.x = std::max(layout.panel.x, least_panel_width);
  for (const Panel& panel : panels_) {
    layout.heading = std::max(layout.heading, line_height * static_cast<int>(panel.lines.size()));
    for (const std::string& line : panel.lines) layout.panel.x = std::max(layout.panel.x, width_of(line));
  }
  layout.panel.y += layout.heading;
  layout.legend_top = gap + rows * (layout.panel.y + gap);
  int keys_width = gap;
  for (const Key& key : keys()) keys_width += room_for_key(key.text);
  layout.size = {std::max({gap + layout.columns * (layout.panel.x + gap), keys_width, scale_width + 2 * gap}),
                 layout.legend_top + line_height * (colouring_ == Colouring::order ? 3 : 1) + gap / 2};
  return layout;
}

Image Gallery::frame(std::uint64_t expansions) const {
  const Layout layout = lay_out();
  Image image(layout.size.x, layout.size.y);
  fill(image, {}, layout.size, floor_colour);
  for (std::size_t place = 0; place < panels_.size(); ++place) {
    const Point corner = layout.corner_of(place);
    for (int line = 0; line < std::ssize(panels_[place].lines); ++line)
      draw_text(image, corner + Point{0, line * line_height}, lower_case(panels_[place].lines[line]), dot,
                wall_colour);
    const Image maze = panels_[place].picture.render(moment_at(expansions));
    for (int y = 0; y < maze.height; ++y)
      std::copy_n(&maze.pixels[std::size_t{1} * y * maze.width], maze.width,
                  &image.at(corner.x, corner.y + layout.heading + y));
  }
  Point at{gap, layout.legend_top};
  for (const auto& [colour, text] : keys()) {
    fill(image, at, {swatch, swatch}, colour);
    draw_text(image, at + Point{swatch + letter_width, 0}, text, dot, wall_colour);
    at.x += room_for_key(text);
  }
  if (colouring_ != Colouring::order) return image;
  at = {gap, layout.legend_top + line_height};
  for (int x = 0; x < scale_width; ++x)
    fill(image, at + Point{x, 0}, {1, swatch}, order_colour(x / (scale_width - 1.0)));
  const std::array texts = scale_texts();
  for (int place = 0; place < 3; ++place)
    draw_text(image, at + Point{(scale_width - width_of(texts[place])) * place / 2, line_height},
              texts[place], dot, wall_colour);
  return image;
}

void Gallery::write_svg(std::ostream& out) const {
  const Layout layout = lay_out();
  out << fmt::format(
             R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )",
             layout.size.x, layout.size.y)
      << "font-family=\"sans-serif\" font-size=\"15\">\n<rect width=\"100%\" height=\"100%\" "
         "fill=\"white\"/>\n";
  for (std::size_t place = 0; place < panels_.size(); ++place) {
    const Point corner = layout.corner_of(place);
    for (int line = 0; line < std::ssize(panels_[place].lines); ++line)
      out << svg_text(corner + Point{0, line * line_height}, panels_[place].lines[line],
                      line == 0 ? R"(font-weight="bold")" : "");
    const Picture& picture = panels_[place].picture;
    out << fmt::format("<g transform=\"translate({} {}) scale({})\">\n", corner.x, corner.y + layout.heading,
                       picture.zoom());
    picture.write_svg_shapes(out, moment_at(UINT64_MAX));
    out << "</g>\n";
  }
  const auto rectangle = [&](Point corner, int width, const std::string& paint) {
    out << fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"{}\"/>\n", corner.x,
                       corner.y, width, swatch, paint);
  };
  Point at{gap, layout.legend_top};
  for (const auto& [colour, text] : keys()) {
    rectangle(at, swatch, css(colour));
    out << svg_text(at + Point{swatch + letter_width, 0}, text);
    at.x += room_for_key(text);
  }
  if (colouring_ == Colouring::order) {
    at = {gap, layout.legend_top + line_height};
    out << svg_gradient("scale");
    rectangle(at, scale_width, "url(#scale)");
    const std::array texts = scale_texts();
    for (int place = 0; place < 3; ++place)
      out << svg_text(at + Point{scale_width * place / 2, line_height}, texts[place],
                      fmt::format(R"(text-anchor="{}")", svg_anchors[place]));
  }
  out << "</svg>\n";
}

void Gallery::write_gif(std::ostream& out) const {
  GifWriter gif(out);
  const auto most = static_cast<double>(most_expansions());
  for (int i = 0; i < frames; ++i) gif.add(frame(static_cast<std::uint64_t>(most * i / frames)), frame_time);
  gif.add(frame(UINT64_MAX), last_frame_time);
  gif.finish();
}

void Gallery::check_extension(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension != ".png" && extension != ".svg" && extension != ".gif")
    fail("{}: a picture must be .png, .svg or .gif", path.string());
}

void Gallery::write(const std::filesystem::path& path) const {
  check_extension(path);
  write_file(path, [&](std::ostream& out) {
    if (extension_of(path) == ".png") return encode_png(out, frame(UINT64_MAX));
    extension_of(path) == ".svg" ? write_svg(out) : write_gif(out);
  });
}

}  // namespace mazebench::inline grid
