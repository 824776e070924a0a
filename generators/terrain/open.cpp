// No walls but the border: the widest frontier, and a tie at every step.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/terrain/inside.hpp"

namespace mazebench::generators {
namespace {

void carve_open(Grid& grid, Random&, const Parameters&) {
  fill_inside(grid, [](Point) { return true; });
}

}  // namespace

GeneratorInfo open() {
  return {.name = "open", .summary = "no walls inside the border", .carve = carve_open, .joins_rooms = false};
}

}  // namespace mazebench::generators
