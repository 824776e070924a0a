#include "mazebench/grid/regions.hpp"

#include <bit>
#include <queue>

namespace mazebench::inline grid {
namespace {

// The whole run that an open cell is in. The word before a row is wall.
Run run_around(const Grid& grid, Point cell) {
  const std::uint64_t* row = grid.row(cell.y);
  int word = cell.x / 64;
  std::uint64_t walls = ~row[word] & ((std::uint64_t{1} << cell.x % 64) - 1);
  while (walls == 0) walls = ~row[--word];
  return {cell.y, word * 64 + 64 - std::countl_zero(walls),
          find_cell(grid, {cell.y, cell.x, grid.width()}, false)};
}

}  // namespace

Region take_region(Grid& grid, Point cell, Moves moves, const std::function<void(Run)>& visit) {
  // An octile diagonal joins only cells that two straight steps join too.
  const int reach = rules_of(moves).cuts_corners ? 1 : 0;
  Region region{cell, cell};
  std::queue<Run> waiting;
  const auto take = [&](Point at) {
    const Run run = waiting.emplace(run_around(grid, at));
    set_run(grid, run, false);
    const Point left{run.begin, run.y};
    const Point right{run.end - 1, run.y};
    region.first = std::min(region.first, left, reads_before);
    region.last = std::max(region.last, right, reads_before);
    region.bounds.add(left);
    region.bounds.add(right);
    region.cells += run.end - run.begin;
    if (visit) visit(run);
  };
  for (take(cell); !waiting.empty(); waiting.pop()) {
    const Run run = waiting.front();
    for (const int y : {run.y - 1, run.y + 1}) {
      Run beside{y, std::max(0, run.begin - reach), std::min(grid.width(), run.end + reach)};
      while ((beside.begin = find_cell(grid, beside, true)) < beside.end) take({beside.begin, y});
    }
  }
  return region;
}

void for_each_region(Grid grid, Moves moves, const std::function<void(const Region&)>& visit) {
  for (int y = 0; y < grid.height(); ++y) {
    for (Run rest{y, 0, grid.width()}; (rest.begin = find_cell(grid, rest, true)) < rest.end;)
      visit(take_region(grid, {rest.begin, y}, moves));
  }
}

Regions find_regions(const Grid& grid, Moves moves) {
  Regions regions;
  for_each_region(grid, moves, [&](const Region& region) {
    ++regions.count;
    if (region.cells > regions.largest_cells)
      regions = {regions.count, Query{region.first, region.last}, region.cells};
  });
  return regions;
}

Grid region_of(const Grid& grid, Point cell) {
  Grid left = grid;
  Grid region(grid.width(), grid.height());
  take_region(left, cell, Moves::four, [&](Run run) { set_run(region, run, true); });
  return region;
}

}  // namespace mazebench::inline grid
