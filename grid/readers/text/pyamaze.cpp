// The CSV files of pyamaze. Each line is a room, as (row, column) from 1, with a 1 for each side that is
// open.
#include <algorithm>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/readers.hpp"
#include "mazebench/grid/runs.hpp"

namespace mazebench::readers {
namespace {

struct Room {
  Point cell;
  std::array<bool, 4> is_open;  // east, west, north, south
  std::size_t line;
};

Room parse_room(const Line& line) {
  const std::vector<std::string_view> words = split_words(line.text.substr(0, 200), " \t,;\"()");
  const auto number = [&](std::size_t i, std::int64_t least, std::int64_t most) {
    const std::int64_t value = words.size() == 6 ? to_integer(words[i]).value_or(-1) : -1;
    if (value < least || value > most)
      fail("line {}: a room of pyamaze is written like \"(2, 1)\",1,0,0,1", line.number);
    return static_cast<int>(value);
  };
  Room room{{2 * number(1, 1, Grid::max_side) - 1, 2 * number(0, 1, Grid::max_side) - 1}, {}, line.number};
  for (std::size_t side = 0; side < 4; ++side) room.is_open[side] = number(2 + side, 0, 1) == 1;
  return room;
}

}  // namespace

std::optional<Maze> parse_pyamaze(const Lines& lines, const ReadOptions& options) {
  const auto is_header = [](const Line& line) {
    const std::string text = lower_case(line.text.substr(0, 100));
    return split_words(text, " \t,;\"") == split_words("cell e w n s");
  };
  const auto top_end = lines.begin() + std::min<std::ptrdiff_t>(5, std::ssize(lines));
  const auto header = std::find_if(lines.begin(), top_end, is_header);
  if (header == top_end) return std::nullopt;
  if (!options.walls.empty() || options.invert)
    fail("a file of pyamaze says which sides are open, so --walls and --invert do not apply");
  std::vector<Room> rooms;
  Box bounds{{1, 1}, {1, 1}};
  for (const Line& line : std::span(header + 1, lines.end())) {
    if (line.text.find_first_not_of(" \t,;`") != std::string_view::npos)
      bounds.add(rooms.emplace_back(parse_room(line)).cell);
  }
  const Point size = bounds.last + Point{2, 2};
  if (std::ssize(rooms) != std::int64_t{size.x / 2} * (size.y / 2)) {
    fail("line {}: this pyamaze file has {} of its {}x{} rooms; is it cut off?", lines.back().number,
         rooms.size(), size.x / 2, size.y / 2);
  }
  Maze maze{Grid(size.x, size.y)};
  constexpr std::array<Point, 4> sides{{{1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
  for (const Room& room : rooms) {
    if (maze.grid.is_open(room.cell)) fail("line {}: this room stands twice", room.line);
    for (std::size_t side = 0; side < 4; ++side) {
      const Point door = room.cell + sides[side];
      if (maze.grid.is_open(door + sides[side]) && maze.grid.is_open(door) != room.is_open[side])
        fail("line {}: this room and its neighbour disagree about the wall between them", room.line);
      maze.grid.set_open(door, room.is_open[side]);
    }
    maze.grid.set_open(room.cell);
  }
  return maze;
}

}  // namespace mazebench::readers
