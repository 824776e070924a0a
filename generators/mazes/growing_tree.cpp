// Grows from a list of active rooms, taking the newest or a random one: from backtracker to Prim-like.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

void carve_growing_tree(Grid& grid, Random& random, const Parameters& parameters) {
  const double newest = parameters.real("newest");
  RoomLattice rooms(grid);
  // Finished rooms stay as holes until they are half of the list: that keeps the order at constant cost.
  constexpr std::uint32_t hole = ~0U;
  std::vector<std::uint32_t> active{rooms.index(rooms.pick_room(random))};
  std::size_t holes = 0;
  rooms.open(rooms.room(active[0]));
  while (!active.empty()) {
    std::size_t chosen = active.size() - 1;
    if (!random.chance(newest)) {
      chosen = random.below(active.size());
      while (active[chosen] == hole) chosen = random.below(active.size());
    }
    const Point room = rooms.room(active[chosen]);
    if (const auto step = rooms.step_to_closed(room, random)) {
      rooms.join(room, *step);
      active.push_back(rooms.index(room + *step));
      continue;
    }
    active[chosen] = hole;
    if (2 * ++holes > active.size()) holes -= std::erase(active, hole);
    for (; !active.empty() && active.back() == hole; --holes) active.pop_back();
  }
}

}  // namespace

GeneratorInfo growing_tree() {
  return {.name = "growing-tree",
          .summary = "growth from the newest or a random active cell",
          .carve = carve_growing_tree,
          .bytes_per_cell = 1,
          .parameters = {{"newest", "chance of taking the newest cell", Parameter::Kind::real, 0.5}}};
}

}  // namespace mazebench::generators
