// Random walls, smoothed by majority vote into caverns and narrows.
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/terrain/inside.hpp"

namespace mazebench::generators {
namespace {

void carve_cave(Grid& grid, Random& random, const Parameters& parameters) {
  const double density = parameters.real("density");
  fill_inside(grid, [&](Point) { return !random.chance(density); });
  for (int round = parameters.integer("smooth"); round > 0; --round) {
    const Grid before = grid;
    fill_inside(grid, [&](Point cell) {
      int open = before.is_open(cell) ? 1 : 0;
      for (const Point step : all_steps) open += before.is_open(cell + step) ? 1 : 0;
      return open >= 5;
    });
  }
}

}  // namespace

GeneratorInfo cave() {
  return {.name = "cave",
          .summary = "caverns from a cellular automaton",
          .carve = carve_cave,
          .joins_rooms = false,
          .parameters = {{"density", "share of walls before smoothing", Parameter::Kind::real, 0.45},
                         {"smooth", "rounds of majority vote", Parameter::Kind::integer, 4, 0, 100}}};
}

}  // namespace mazebench::generators
