// Opens the walls in random order, unless that would close a loop: many short dead ends.
#include "mazebench/generators/disjoint_sets.hpp"
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

void carve_kruskal(Grid& grid, Random& random, const Parameters&) {
  RoomLattice rooms(grid);
  rooms.open({0, 0});
  // Twice a room's index for its east wall, plus one for its south wall.
  std::vector<std::uint32_t> walls;
  walls.reserve(std::size_t{2} * rooms.count());
  rooms.for_each([&](Point room) {
    if (rooms.contains(room + east)) walls.push_back(2 * rooms.index(room));
    if (rooms.contains(room + south)) walls.push_back(2 * rooms.index(room) + 1);
  });
  random.shuffle(walls);
  DisjointSets joined(rooms.count());
  for (const std::uint32_t wall : walls) {
    const Point room = rooms.room(wall / 2);
    const Point step = wall % 2 == 0 ? east : south;
    if (joined.unite(wall / 2, rooms.index(room + step))) rooms.join(room, step);
  }
}

}  // namespace

GeneratorInfo kruskal() {
  return {.name = "kruskal",
          .summary = "walls opened in random order",
          .carve = carve_kruskal,
          .bytes_per_cell = 3.25};
}

}  // namespace mazebench::generators
