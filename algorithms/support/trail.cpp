#include "mazebench/algorithms/support/trail.hpp"

#include <algorithm>
#include <cmath>

#include "mazebench/common/pages.hpp"

namespace mazebench::inline algorithms {

Path reserve_path(std::size_t cells) {
  Path path;
  path.reserve(cells);
  prefer_huge_pages(path.data(), cells * sizeof(Point));
  return path;
}

DistanceField reserve_field(const Grid& grid) {
  DistanceField field;
  field.reserve(grid.cells());
  prefer_huge_pages(field.data(), field.capacity() * sizeof(double));
  return field;
}

DistanceField blank_field(const Grid& grid) {
  DistanceField field = reserve_field(grid);
  field.resize(grid.cells(), HUGE_VAL);
  return field;
}

Path follow(Point start, const Trail& trail) {
  Path path = reserve_path(trail.size() + 1);
  path.push_back(start);
  for (const std::uint8_t direction : trail) {
    start = start + all_steps[direction];
    path.push_back(start);
  }
  return path;
}

void turn_round(Trail& trail) {
  std::reverse(trail.begin(), trail.end());
  for (std::uint8_t& direction : trail) direction = opposite(direction);
}

}  // namespace mazebench::inline algorithms
