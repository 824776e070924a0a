// Walks at random until it is stuck, then goes on from the first closed room in reading order.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

void carve_hunt_and_kill(Grid& grid, Random& random, const Parameters&) {
  RoomLattice rooms(grid);
  // All rooms before the hunted one are open, so it has an open neighbour, and one scan serves every hunt.
  rooms.for_each([&](Point room) {
    if (rooms.is_open(room)) return;
    rooms.open(room);
    if (const auto step = rooms.step_to_open(room, random)) rooms.join(room, *step);
    while (const auto step = rooms.step_to_closed(room, random)) {
      rooms.join(room, *step);
      room = room + *step;
    }
  });
}

}  // namespace

GeneratorInfo hunt_and_kill() {
  return {.name = "hunt-and-kill",
          .summary = "random walks, each from the first room left",
          .carve = carve_hunt_and_kill};
}

}  // namespace mazebench::generators
