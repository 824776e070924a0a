// All of it is in whole numbers, so that a seed gives the same costs on every machine.
#include "mazebench/generators/cost_fields.hpp"

#include <algorithm>

#include "mazebench/grid/regions.hpp"

namespace mazebench::generators {
namespace {

// The numbers that belong to a place, whichever places were asked before.
Random random_at(std::uint64_t seed, Point place) {
  return Random(seed ^ (std::uint64_t{static_cast<std::uint32_t>(place.y)} << 32 |
                        static_cast<std::uint32_t>(place.x)));
}

// Heights and shares are out of this.
constexpr std::int64_t full = 1 << 16;

// Value noise: random heights on a lattice, and between them a blend with no kinks.
std::int64_t height_at(std::uint64_t seed, Point cell, int spacing) {
  const auto blend = [&](std::int64_t from, std::int64_t to, std::int64_t along) {
    return from + (to - from) * along * along * (3 * spacing - 2 * along) / (spacing * spacing * spacing);
  };
  const auto across = [&](int row) {
    const Point left{cell.x / spacing, row};
    return blend(random_at(seed, left).below(full), random_at(seed, left + Point{1, 0}).below(full),
                 cell.x % spacing);
  };
  return blend(across(cell.y / spacing), across(cell.y / spacing + 1), cell.y % spacing);
}

// Broad hills with smaller bumps on them.
std::int64_t hill_share(std::uint64_t seed, Point cell) {
  return (4 * height_at(seed, cell, 96) + height_at(~seed, cell, 24)) / 5;
}

// Each square has one site, and a cell takes the cost of the nearest.
std::int64_t patch_share(std::uint64_t seed, Point cell) {
  constexpr int side = 24;
  std::pair<std::int64_t, std::int64_t> nearest{INT64_MAX, 0};
  for (int i = 0; i < 9; ++i) {
    const Point square{cell.x / side + i % 3 - 1, cell.y / side + i / 3 - 1};
    Random random = random_at(seed, square);
    const Point site = square * side + Point{random.below(side), random.below(side)};
    nearest = std::min(nearest, {squared_distance(site, cell), random.below(full)});
  }
  return nearest.second;
}

// The grid without the cells that touch a wall, even at a corner.
Grid eroded(const Grid& grid) {
  Grid inner(grid.width(), grid.height());
  const auto across = [](const std::uint64_t* word) {
    return *word & (*word << 1 | word[-1] >> 63) & (*word >> 1 | word[1] << 63);
  };
  for (int y = 0; y < grid.height(); ++y) {
    for (int i = 0; i < grid.words_per_row(); ++i)
      inner.row(y)[i] = across(grid.row(y - 1) + i) & across(grid.row(y) + i) & across(grid.row(y + 1) + i);
  }
  return inner;
}

CellCosts costs_from(const Grid& grid, auto cost_at) {
  return {grid, [&](int y, std::span<double> row) {
            for (int x = 0; x < grid.width(); ++x) row[x] = static_cast<double>(cost_at(Point{x, y}));
          }};
}

// The cost falls evenly from the cells at a wall to those that are so many further in.
CellCosts margin_costs(const Grid& grid, int most) {
  constexpr int margin = 4;
  std::array<Grid, margin> inner{eroded(grid)};
  for (int i = 1; i < margin; ++i) inner[i] = eroded(inner[i - 1]);
  return costs_from(grid, [&](Point cell) {
    const auto depth =
        std::count_if(inner.begin(), inner.end(), [&](const Grid& part) { return part.is_open(cell); });
    return 1 + (most - 1) * (margin - depth) / margin;
  });
}

}  // namespace

CellCosts make_costs(CostField field, const Grid& grid, int most, Random& random) {
  const std::uint64_t seed = random.next();
  switch (field) {
    case CostField::none:
      break;
    case CostField::noise:
      return costs_from(grid, [&](Point cell) { return 1 + random_at(seed, cell).below(most); });
    case CostField::hills:
      return costs_from(grid, [&](Point cell) { return 1 + hill_share(seed, cell) * most / full; });
    case CostField::patches:
      return costs_from(grid, [&](Point cell) { return 1 + patch_share(seed, cell) * most / full; });
    case CostField::margins:
      return margin_costs(grid, most);
  }
  return {};
}

}  // namespace mazebench::generators
