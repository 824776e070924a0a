// Cuts each row into runs, and joins each run to the row above at one random room.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

void carve_sidewinder(Grid& grid, Random& random, const Parameters&) {
  RoomLattice rooms(grid);
  rooms.open({0, 0});
  int run = 0;
  rooms.for_each([&](Point room) {
    ++run;
    if (rooms.contains(room + east) && (room.y == 0 || random.chance(0.5))) {
      rooms.join(room, east);
      return;
    }
    if (room.y > 0) rooms.join({room.x - random.below(run), room.y}, north);
    run = 0;
  });
}

}  // namespace

GeneratorInfo sidewinder() {
  return {.name = "sidewinder",
          .summary = "runs in each row, each with one way north",
          .carve = carve_sidewinder};
}

}  // namespace mazebench::generators
