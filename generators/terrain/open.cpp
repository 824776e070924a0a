// No walls but the border: the widest frontier, and a tie at every step.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/terrain/inside.hpp"

namespace mazebench::generators {
namespace {

void carve(Grid& grid, Random&, const Parameters&) {
  fill_inside(grid, [](Point) { return true; });
}

}  // namespace

GeneratorInfo open() {
  return {.name = "open", .summary = "no walls inside the border", .carve = carve, .joins_rooms = false};
}

}  // namespace mazebench::generators
