// Each cell is a wall by chance. Above a density of about 0.41, no region spans the grid under moves 4.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/terrain/inside.hpp"

namespace mazebench::generators {
namespace {

void carve_random(Grid& grid, Random& random, const Parameters& parameters) {
  const double density = parameters.real("density");
  fill_inside(grid, [&](Point) { return !random.chance(density); });
}

}  // namespace

GeneratorInfo random() {
  return {.name = "random",
          .summary = "walls scattered at random",
          .carve = carve_random,
          .joins_rooms = false,
          .parameters = {{"density", "share of the cells that are walls", Parameter::Kind::real, 0.3}}};
}

}  // namespace mazebench::generators
