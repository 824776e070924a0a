// One random walk that opens the wall through which it first enters each room. Every spanning tree is
// equally likely. The walk must cover the lattice, which takes about n log^2 n steps on a square one.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

void carve_aldous_broder(Grid& grid, Random& random, const Parameters&) {
  RoomLattice rooms(grid);
  Point room = rooms.pick_room(random);
  rooms.open(room);
  for (std::uint32_t closed = rooms.count() - 1; closed > 0;) {
    const Point step = all_steps[rooms.wander(room, random)];
    if (!rooms.is_open(room + step)) {
      rooms.join(room, step);
      --closed;
    }
    room = room + step;
  }
}

}  // namespace

GeneratorInfo aldous_broder() {
  return {.name = "aldous-broder",
          .summary = "uniform spanning tree by one random walk",
          .carve = carve_aldous_broder};
}

}  // namespace mazebench::generators
