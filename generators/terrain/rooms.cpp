// Square halls with narrow doors between them. All halls are connected.
#include <algorithm>

#include "mazebench/generators/disjoint_sets.hpp"
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/terrain/inside.hpp"

namespace mazebench::generators {
namespace {

struct Door {
  Point cell;
  std::uint32_t hall;
  std::uint32_t other_hall;
};

void carve_rooms(Grid& grid, Random& random, const Parameters& parameters) {
  const int side = parameters.integer("side");
  const int pitch = side + 1;
  // The last hall of a row or column is cut short by the border.
  const int columns = (grid.width() - 3) / pitch + 1;
  const int rows = (grid.height() - 3) / pitch + 1;
  fill_inside(grid, [&](Point cell) { return cell.x % pitch != 0 && cell.y % pitch != 0; });

  std::vector<Door> doors;
  std::uint32_t hall = 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column, ++hall) {
      const Point corner = Point{column, row} * pitch + Point{1, 1};
      const int width = std::min(side, grid.width() - 1 - corner.x);
      const int height = std::min(side, grid.height() - 1 - corner.y);
      if (column + 1 < columns) doors.push_back({corner + Point{side, random.below(height)}, hall, hall + 1});
      if (row + 1 < rows) doors.push_back({corner + Point{random.below(width), side}, hall, hall + columns});
    }
  }
  random.shuffle(doors);
  const double spare = parameters.real("doors");
  DisjointSets joined(hall);
  for (const Door& door : doors) {
    if (joined.unite(door.hall, door.other_hall) || random.chance(spare)) grid.set_open(door.cell);
  }
}

}  // namespace

GeneratorInfo rooms() {
  return {.name = "rooms",
          .summary = "square halls with doors",
          .carve = carve_rooms,
          .joins_rooms = false,
          .bytes_per_cell = 4,
          .parameters = {{"side", "cells along a hall", Parameter::Kind::integer, 7, 3, 4096},
                         {"doors", "chance of each door that only adds a loop", Parameter::Kind::real, 0.6}}};
}

}  // namespace mazebench::generators
