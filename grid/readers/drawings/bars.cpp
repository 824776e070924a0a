// Drawings of bars, with dashes or underscores.
#include <algorithm>
#include <numeric>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/drawings/redraw.hpp"
#include "mazebench/grid/readers/text/rows.hpp"

namespace mazebench::readers {
namespace {

bool has(std::string_view text, char symbol) { return text.find(symbol) != std::string_view::npos; }

struct Bars {
  std::size_t first = std::string_view::npos;
  std::size_t last = 0;
  std::size_t pitch = 0;

  bool has_post_at(std::size_t x) const { return x >= first && x <= last && (x - first) % pitch == 0; }
};

std::optional<Bars> bars_of(const Lines& rows) {
  Bars bars;
  std::size_t some_bar = 0;
  std::size_t bytes = 0;
  for (const Line& row : rows) {
    bytes += row.text.size();
    for (std::size_t x = row.text.find('|'); x != std::string_view::npos; x = row.text.find('|', x + 1)) {
      if (bars.first == std::string_view::npos) some_bar = x;
      bars.first = std::min(bars.first, x);
      bars.last = std::max(bars.last, x);
      bars.pitch = std::gcd(bars.pitch, std::max(x, some_bar) - std::min(x, some_bar));
    }
  }
  // With no bar inside, the gaps between the dashes of the top wall are the posts.
  if (const std::string_view top = trim(rows[0].text); bars.pitch == bars.last - bars.first && has(top, ' '))
    bars.pitch = std::gcd(bars.pitch, top.find(' ') + 1);
  if (bars.pitch < 2 || rows.size() * bars.last > 8 * bytes) return std::nullopt;
  return bars;
}

std::string padded(std::string_view text, const Bars& bars) {
  return std::string(text) + std::string(bars.last + 1 - std::min(text.size(), bars.last + 1), ' ');
}

void overlay(std::string& text, std::string_view more, std::string_view clear) {
  more = trim_right(more);
  text.resize(std::max(text.size(), more.size()), ' ');
  for (std::size_t x = 0; x < more.size(); ++x) text[x] = has(clear, more[x]) ? text[x] : more[x];
}

// The wall below the rooms of a line. Between two walls, an underscore only fills the post.
std::string wall_below(std::string_view row, const Bars& bars) {
  std::string wall(bars.last + 1, ' ');
  for (std::size_t x = bars.first; x <= bars.last; ++x)
    wall[x] = bars.has_post_at(x) ? '+' : x < row.size() && row[x] == '_' ? '-' : ' ';
  return wall;
}

}  // namespace

std::optional<Drawing> redraw_underscores(const Lines& rows) {
  if (rows.size() < 2 || !has(rows[0].text, '_') || has(rows[0].text, '|')) return std::nullopt;
  const std::optional<Bars> bars = bars_of(rows);
  if (!bars) return std::nullopt;
  // A room may be several lines high.
  std::size_t height = 0;
  for (std::size_t y = 1; y < rows.size(); ++y)
    height = has(rows[y].text, '_') ? std::gcd(height, y) : height;
  for (std::size_t y = 2; y + 1 < rows.size(); ++y) {
    if (!has(rows[y].text, '|') && has(rows[y].text, '_')) fail_several_mazes(rows[y].number);
  }
  // The bottom wall may have two gaps.
  const std::string bottom = wall_below(rows.back().text, *bars);
  const auto open = static_cast<std::size_t>(
      std::count(bottom.begin() + static_cast<std::ptrdiff_t>(bars->first), bottom.end(), ' '));
  if (height == 0 || !has(bottom, '-') || open > 2 * (bars->pitch - 1))
    fail("line {}: the drawing is cut off before its bottom wall", rows.back().number);
  if (height + 1 == rows.size() || height > 3) height = 1;
  Drawing drawing{{rows[0].number, wall_below(rows[0].text, *bars)}};
  for (std::size_t y = 1; y < rows.size(); y += height) {
    std::string rooms = padded("", *bars);
    for (std::size_t part = y; part < y + height; ++part) overlay(rooms, rows[part].text, " _.,");
    const Line& lowest = rows[y + height - 1];
    drawing.push_back({rows[y].number, std::move(rooms)});
    drawing.push_back({lowest.number, wall_below(lowest.text, *bars)});
  }
  return drawing;
}

std::optional<Drawing> redraw_tall_rooms(const Lines& rows) {
  std::size_t pitch = 0;
  for (std::size_t y = 0; y < rows.size(); ++y) pitch = has(rows[y].text, '+') ? std::gcd(pitch, y) : pitch;
  // With an even pitch, every other line serves as one of posts.
  if (pitch < 3 || pitch % 2 == 0 || rows[0].text.find("+-") == std::string_view::npos ||
      !has(rows[1].text, '|'))
    return std::nullopt;
  Drawing drawing;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    if (y % pitch <= 1) drawing.push_back({rows[y].number, ""});
    overlay(drawing.back().text, rows[y].text, " ");
  }
  return drawing;
}

std::optional<Drawing> redraw_posts(const Lines& rows) {
  if (rows.size() < 3 || !has(rows[0].text, '-') || has(rows[0].text, '+')) return std::nullopt;
  const std::optional<Bars> bars = bars_of(rows);
  if (!bars) return std::nullopt;
  Drawing drawing;
  for (const Line& row : rows) {
    // A wall without any dash is a blank line, which is not among the rows.
    if (drawing.size() % 2 == 0 && !drawing.empty() && row.number == drawing.back().number + 2 &&
        !has(row.text, '-'))
      drawing.push_back({row.number - 1, wall_below("", *bars)});
    const bool has_posts = drawing.size() % 2 == 0;
    if (!has_posts && has(row.text, '-')) return std::nullopt;
    std::string text = padded(row.text, *bars);
    for (std::size_t x = bars->first; has_posts && x <= bars->last; x += bars->pitch) {
      // Where the top wall has no posts, each character is a cell.
      if (!has(drawing.empty() ? " .:*#,'" : " .:*#,'`|-", text[x])) return std::nullopt;
      text[x] = '+';
    }
    drawing.push_back({row.number, std::move(text)});
  }
  return drawing;
}

}  // namespace mazebench::readers
