// Grows from one room by adding a random room of the frontier: short, direct paths to that room.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

void carve_prim(Grid& grid, Random& random, const Parameters&) {
  RoomLattice rooms(grid);
  std::vector<Point> frontier{rooms.pick_room(random)};
  std::vector<bool> listed(rooms.count());
  listed[rooms.index(frontier[0])] = true;
  while (!frontier.empty()) {
    std::swap(frontier[random.below(frontier.size())], frontier.back());
    const Point room = frontier.back();
    frontier.pop_back();
    rooms.open(room);
    if (const auto step = rooms.step_to_open(room, random)) rooms.join(room, *step);
    for (const Point step : steps_of(Moves::four)) {
      const Point next = room + step;
      if (!rooms.contains(next) || listed[rooms.index(next)]) continue;
      listed[rooms.index(next)] = true;
      frontier.push_back(next);
    }
  }
}

}  // namespace

GeneratorInfo prim() {
  return {.name = "prim", .summary = "growth by a random frontier cell", .carve = carve_prim};
}

}  // namespace mazebench::generators
