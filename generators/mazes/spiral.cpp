// One corridor through every room. It winds from the top left to the centre and out again to the
// bottom right, so that the default endpoints are as far apart as they can be.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

void carve_spiral(Grid& grid, Random&, const Parameters&) {
  RoomLattice rooms(grid);
  rooms.open({0, 0});
  // No corridor through all rooms joins opposite corners when both counts are even.
  // The last column is then a tail beyond the corner.
  const bool has_tail = rooms.columns() % 2 == 0 && rooms.rows() % 2 == 0;
  const Point last{rooms.columns() - (has_tail ? 2 : 1), rooms.rows() - 1};
  if (has_tail) {
    rooms.join(last, east);
    for (int y = 0; y < last.y; ++y) rooms.join({last.x + 1, y}, south);
  }

  // The way out is the way in, turned half round.
  Point room{0, 0};
  const auto advance = [&](Point step, int count) {
    for (; count > 0; --count, room = room + step) {
      rooms.join(room, step);
      rooms.join(last - room, step * -1);
    }
  };
  const auto right_of = [](Point step) { return Point{-step.y, step.x}; };
  // What is left is `lanes` lanes of `length` rooms in the direction of the heading.
  Point heading = east;
  int length = last.x + 1;
  int lanes = last.y + 1;
  while (lanes > 2) {
    advance(heading, length - 1);
    heading = right_of(heading);
    advance(heading, 1);
    length = std::exchange(lanes, length) - 2;
  }
  // One lane is walked straight, and two in a zigzag.
  for (int i = 0; i < length; ++i) {
    advance(right_of(heading) * (i % 2 == 0 ? 1 : -1), lanes - 1);
    advance(heading, i + 1 < length ? 1 : 0);
  }
}

}  // namespace

GeneratorInfo spiral() {
  return {.name = "spiral", .summary = "one corridor through every room", .carve = carve_spiral};
}

}  // namespace mazebench::generators
