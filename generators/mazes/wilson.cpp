// Adds loop-erased random walks to the maze. Every spanning tree is equally likely.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

void carve_wilson(Grid& grid, Random& random, const Parameters&) {
  RoomLattice rooms(grid);
  rooms.open(rooms.pick_room(random));
  // Keeping only the last way out of each room erases the walk's loops.
  std::vector<std::uint8_t> way_out(rooms.count());
  rooms.for_each([&](Point first) {
    Point last = first;
    while (!rooms.is_open(last)) {
      const std::uint8_t direction = rooms.wander(last, random);
      way_out[rooms.index(last)] = direction;
      last = last + all_steps[direction];
    }
    for (Point room = first; room != last;) {
      const Point step = all_steps[way_out[rooms.index(room)]];
      rooms.join(room, step);
      room = room + step;
    }
  });
}

}  // namespace

GeneratorInfo wilson() {
  return {.name = "wilson",
          .summary = "uniform spanning tree by loop-erased walks",
          .carve = carve_wilson,
          .bytes_per_cell = 0.25};
}

}  // namespace mazebench::generators
