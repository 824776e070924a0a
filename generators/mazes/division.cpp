// Splits a chamber across its longer side by a wall with one door, then splits both parts.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

struct Chamber {
  Point corner;
  Point size;
};

void carve_division(Grid& grid, Random& random, const Parameters&) {
  RoomLattice rooms(grid);
  rooms.open({0, 0});
  // Splitting ends at single rooms, so all that stays open of each wall is its door.
  std::vector<Chamber> chambers{{{0, 0}, {rooms.columns(), rooms.rows()}}};
  while (!chambers.empty()) {
    const auto [corner, size] = chambers.back();
    chambers.pop_back();
    if (size == Point{1, 1}) continue;
    const bool side_by_side = size.x == size.y ? random.chance(0.5) : size.x > size.y;
    const Point across = side_by_side ? east : south;
    const Point along = side_by_side ? south : east;
    const int length = side_by_side ? size.y : size.x;
    const int first_part = 1 + random.below((side_by_side ? size.x : size.y) - 1);
    rooms.join(corner + across * (first_part - 1) + along * random.below(length), across);
    chambers.push_back({corner, across * first_part + along * length});
    chambers.push_back({corner + across * first_part, size - across * first_part});
  }
}

}  // namespace

GeneratorInfo division() {
  return {.name = "division", .summary = "chambers split by walls with one door", .carve = carve_division};
}

}  // namespace mazebench::generators
