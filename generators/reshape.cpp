#include "mazebench/generators/reshape.hpp"

#include <cmath>

#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {

void braid(Grid& maze, double share, Random& random) {
  if (share == 0) return;
  RoomLattice rooms(maze);
  std::vector<Point> dead_ends;
  rooms.for_each([&](Point room) {
    if (rooms.exits(room) == 1) dead_ends.push_back(room);
  });
  random.shuffle(dead_ends);
  auto left = std::llround(share * static_cast<double>(dead_ends.size()));
  for (const Point room : dead_ends) {
    if (left <= 0) break;
    if (rooms.exits(room) != 1) continue;
    const auto step =
        rooms.pick_step(room, random, [&](Point next) { return !rooms.joined(room, next - room); });
    if (!step) continue;
    // One opening can end two dead ends.
    left -= rooms.exits(room + *step) == 1 ? 2 : 1;
    rooms.join(room, *step);
  }
}

Grid widen(const Grid& thin, int corridor, int width, int height) {
  const auto thin_coordinate = [&](int wide) {
    return wide / (corridor + 1) * 2 + (wide % (corridor + 1) != 0);
  };
  Grid grid(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      grid.set_open({x, y}, thin.is_open({thin_coordinate(x), thin_coordinate(y)}));
  }
  return grid;
}

void open_holes(Grid& grid, double share, Random& random) {
  if (share == 0 || grid.width() < 3 || grid.height() < 3) return;
  const auto each_inner_wall = [&](auto visit) {
    for (int y = 1; y < grid.height() - 1; ++y) {
      for (int x = 1; x < grid.width() - 1; ++x) {
        if (!grid.is_open({x, y})) visit(Point{x, y});
      }
    }
  };
  std::int64_t walls = 0;
  each_inner_wall([&](Point) { ++walls; });
  // Each wall's chance is the holes still wanted over the walls still to come, which gives exactly that many.
  std::int64_t wanted = std::llround(share * static_cast<double>(walls));
  each_inner_wall([&](Point wall) {
    if (random.below(walls--) >= wanted) return;
    grid.set_open(wall);
    --wanted;
  });
}

void wall_in_goal(Grid& grid, Query ends) {
  const Point apart = ends.goal - ends.start;
  if (std::abs(apart.x) < 2 && std::abs(apart.y) < 2) {
    throw InputError("the start touches the goal, so no wall fits between them; use a larger size");
  }
  for (const Point step : all_steps) {
    if (grid.contains(ends.goal + step)) grid.set_open(ends.goal + step, false);
  }
}

}  // namespace mazebench::generators
