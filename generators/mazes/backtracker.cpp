// A random depth-first walk that backs up when it is stuck: long corridors and few dead ends.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

void carve_backtracker(Grid& grid, Random& random, const Parameters&) {
  RoomLattice rooms(grid);
  Point room = rooms.pick_room(random);
  rooms.open(room);
  // The trail can hold a fifth of all rooms, so it keeps small steps and not positions.
  std::vector<std::array<std::int8_t, 2>> trail;
  while (true) {
    if (const auto step = rooms.step_to_closed(room, random)) {
      rooms.join(room, *step);
      room = room + *step;
      trail.push_back({static_cast<std::int8_t>(step->x), static_cast<std::int8_t>(step->y)});
    } else if (trail.empty()) {
      return;
    } else {
      room = room - Point{trail.back()[0], trail.back()[1]};
      trail.pop_back();
    }
  }
}

}  // namespace

GeneratorInfo backtracker() {
  return {.name = "backtracker",
          .summary = "depth-first carving: long corridors",
          .carve = carve_backtracker,
          .bytes_per_cell = 0.5};
}

}  // namespace mazebench::generators
