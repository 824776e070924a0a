// Joins each room to the north or to the east, so that every path runs towards one corner.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

void carve_binary_tree(Grid& grid, Random& random, const Parameters&) {
  RoomLattice rooms(grid);
  rooms.open({0, 0});
  rooms.for_each([&](Point room) {
    const auto step =
        rooms.pick_step(room, random, [&](Point next) { return next.y < room.y || next.x > room.x; });
    if (step) rooms.join(room, *step);
  });
}

}  // namespace

GeneratorInfo binary_tree() {
  return {.name = "binary-tree", .summary = "each room opens north or east", .carve = carve_binary_tree};
}

}  // namespace mazebench::generators
