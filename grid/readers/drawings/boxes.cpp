// Box-drawing characters. They are a drawing only where they lie on a lattice of posts; if not, each is a
// cell.
#include <algorithm>
#include <numeric>

#include "mazebench/grid/readers/drawings/redraw.hpp"
#include "mazebench/grid/readers/text/symbols.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench::readers {
namespace {

enum Arm : std::uint8_t { up = 1, right = 2, down = 4, left = 8 };

int arms_of(Symbol symbol) {
  // A hexadecimal digit for each character from U+2500 on.
  constexpr std::string_view arms =
      "aa55aa55aa556666cccc333399997777"
      "7777ddddddddeeeeeeeebbbbbbbbffff"
      "ffffffffffffaa55a5666ccc33399977"
      "7dddeeebbbfff6c9300081248124a5a5";
  if (symbol < U'─' || symbol > U'╿') return 0;
  const char digit = arms[symbol - U'─'];
  return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

int arms_at(const Symbols& row, std::size_t column) { return column < row.size() ? arms_of(row[column]) : 0; }

struct Lattice {
  std::size_t first = std::string_view::npos;
  std::size_t last = 0;
  std::size_t pitch = 0;
  // Every other line has only rooms and the walls between them.
  bool has_room_lines = true;
};

// Only a post has an arm up or down.
Lattice lattice_of(const Lines& rows) {
  Lattice lattice;
  std::size_t some_post = 0;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const Symbols row = to_characters(rows[y].text);
    for (std::size_t x = 0; x < row.size(); ++x) {
      const int arms = arms_of(row[x]);
      if (y % 2 == 1 && arms != 0 && arms != (up | down)) lattice.has_room_lines = false;
      if ((arms & (up | down)) == 0) continue;
      if (lattice.first == std::string_view::npos) some_post = x;
      lattice.first = std::min(lattice.first, x);
      lattice.last = std::max(lattice.last, x);
      lattice.pitch = std::gcd(lattice.pitch, std::max(x, some_post) - std::min(x, some_post));
    }
  }
  return lattice;
}

char plain(Symbol symbol) {
  return symbol < 0x80 ? static_cast<char>(symbol) : symbol == U'\u00a0' ? ' ' : symbol == U'·' ? '.' : '?';
}

Drawing with_room_lines(const Lines& rows, const Lattice& lattice) {
  Drawing drawing;
  for (const Line& line : rows) {
    const bool has_posts = drawing.size() % 2 == 0;
    Symbols row = to_characters(line.text);
    row.resize(std::max(row.size(), lattice.last + 1), U' ');
    std::string text;
    for (std::size_t x = 0; x < row.size(); ++x) {
      const bool is_post =
          has_posts && x >= lattice.first && x <= lattice.last && (x - lattice.first) % lattice.pitch == 0;
      text += is_post ? '+' : arms_of(row[x]) == 0 ? plain(row[x]) : has_posts ? '-' : '|';
    }
    drawing.push_back({line.number, std::move(text)});
  }
  return drawing;
}

// The rooms lie between the lines, and a wall is there if both of its posts reach for it.
Drawing without_room_lines(const Lines& rows, const Lattice& lattice) {
  Drawing drawing;
  Symbols above;
  for (const Line& line : rows) {
    const Symbols row = to_characters(line.text);
    std::string rooms;
    std::string posts;
    for (std::size_t x = lattice.first; x <= lattice.last; x += lattice.pitch) {
      rooms += (arms_at(above, x) & down) != 0 && (arms_at(row, x) & up) != 0 ? "| " : "  ";
      const bool is_wall =
          (arms_at(row, x + 1) & left) != 0 && (lattice.pitch > 1 || (arms_at(row, x) & right) != 0);
      posts += {'+', is_wall ? '-' : ' '};
      for (std::size_t i = x; i < std::min(row.size(), x + lattice.pitch); ++i) {
        if (arms_of(row[i]) == 0 && plain(row[i]) != ' ') posts.back() = plain(row[i]);
      }
    }
    if (!drawing.empty()) drawing.push_back({line.number, std::move(rooms)});
    drawing.push_back({line.number, std::move(posts)});
    above = row;
  }
  return drawing;
}

// Read in this way, a maze with a character for each cell has sealed boxes, or posts that stand free.
bool is_likely_maze(const Drawing& drawing) {
  if (drawing.size() > Grid::max_side || drawing[0].text.size() > Grid::max_side) return false;
  Grid floor(static_cast<int>(drawing[0].text.size()) - 1, static_cast<int>(drawing.size()));
  for (Point at; at.y < floor.height(); ++at.y) {
    for (at.x = 0; at.x < floor.width(); ++at.x) floor.set_open(at, !among(drawing[at.y].text[at.x], U"+-|"));
  }
  std::int64_t free_posts = 0;
  for (Point at{2, 2}; at.y < floor.height(); at.y += 2) {
    for (at.x = 2; at.x < floor.width(); at.x += 2)
      free_posts += count_open(floor, {at - Point{1, 1}, at + Point{1, 1}}) == 8 ? 1 : 0;
  }
  return 20 * free_posts <= floor.cells() / 4 &&
         10 * find_regions(floor, Moves::four).largest_cells >= 9 * floor.open_cells();
}

}  // namespace

std::optional<Drawing> redraw_boxes(const Lines& rows) {
  const Symbols top = to_characters(rows[0].text);
  if (rows.size() < 3 || std::none_of(top.begin(), top.end(), arms_of)) return std::nullopt;
  const Lattice lattice = lattice_of(rows);
  // With one room across, it is a frame round something else.
  if (lattice.pitch == 0 || lattice.last - lattice.first == lattice.pitch) return std::nullopt;
  std::size_t bytes = 0;
  for (const Line& row : rows) bytes += row.text.size();
  if (rows.size() * lattice.last > 8 * bytes) return std::nullopt;
  if (lattice.has_room_lines && lattice.pitch > 1) return with_room_lines(rows, lattice);
  Drawing drawing = without_room_lines(rows, lattice);
  return is_likely_maze(drawing) ? std::optional(std::move(drawing)) : std::nullopt;
}

}  // namespace mazebench::readers
