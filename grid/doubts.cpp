#include "mazebench/grid/doubts.hpp"

#include <utility>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench {
namespace {

// Following the floor through a grid takes longer than reading it, which only a small file is worth.
bool is_small(const Grid& grid) { return grid.cells() <= 1 << 24; }

// With walls and floor swapped, the outer wall is a ring of floor, and the corridors are one large wall.
bool looks_swapped(const Grid& grid) {
  const Box ring = bounds_of(grid);
  if (std::min(ring.width(), ring.height()) < 5 || open_share_of_ring(grid, ring) < 0.8) return false;
  return 10 * find_regions(inverted(cropped(grid, ring)), Moves::four).largest_cells > 3 * ring.cells();
}

bool is_in_pieces(const Grid& grid) {
  return 3 * find_regions(grid, Moves::four).largest_cells < grid.open_cells();
}

}  // namespace

bool reads_better_swapped(const Grid& grid) {
  const Grid swapped = inverted(grid);
  if (open_share_of_ring(grid, Box::of(grid)) >= 0.8 && looks_swapped(grid)) return true;
  return is_in_pieces(grid) && !is_in_pieces(swapped);
}

void note_lanes(const Grid& grid, const ReadOptions& options) {
  const Box walls = bounds_of(inverted(grid));
  const auto wall_share = [&](Box box) {
    return 1 - static_cast<double>(count_open(grid, box)) / static_cast<double>(box.cells());
  };
  if (std::min(walls.width(), walls.height()) < 7 || !is_small(grid)) return;
  // Those that lie between two lines that are largely wall.
  const auto count_lanes = [&](Box line, Point step, int lines) {
    int lanes = 0;
    bool follows_wall = false;
    bool is_in_lane = false;
    for (int i = 0; i < lines; ++i, line = {line.first + step, line.last + step}) {
      const double share = wall_share(line);
      is_in_lane = is_in_lane || (follows_wall && share == 0);
      if (share < 0.25) continue;
      lanes += std::exchange(is_in_lane, false) ? 1 : 0;
      follows_wall = true;
    }
    return lanes;
  };
  const int across = count_lanes({walls.first, {walls.last.x, walls.first.y}}, {0, 1}, walls.height());
  const int down = count_lanes({walls.first, {walls.first.x, walls.last.y}}, {1, 0}, walls.width());
  if (std::min(across, down) >= 4 && wall_share(walls) > 0.15) {
    options.note(
        "straight lines of floor run through the walls; if they are grid lines, give a tile's size with "
        "--cell-size");
  } else if (across + down > 0 && open_share_of_ring(grid, walls) < 0.3) {
    options.note(
        "a straight lane of floor cuts the walls in two; if the file holds several mazes, give each its own "
        "file");
  }
}

void note_doubts(const Grid& grid, const ReadOptions& options) {
  if (std::min(grid.width(), grid.height()) < 5) return;
  const std::string_view swap = options.invert ? "leave out --invert" : "use --invert";
  const std::int64_t open = grid.open_cells();
  const Box middle = Box::of(grid).shrunk({grid.width() / 5, grid.height() / 5});
  if (open == grid.cells()) return options.note("it has no wall at all; --walls says what the walls are");
  if (!options.keep_margin && has_open_border(grid)) {
    return options.note(
        fmt::format("nearly the whole border is floor, so a path can go round the outside; if walls and "
                    "floor are swapped, {}",
                    swap));
  }
  if (10 * open < grid.cells() || (!options.keep_margin && is_small(grid) && looks_swapped(grid))) {
    return options.note(fmt::format(
        "{}; if walls and floor are swapped, {}",
        10 * open < grid.cells() ? "nearly everything is wall" : "the floor runs all round the walls", swap));
  }
  if (count_open(grid, middle) == middle.cells() && middle.cells() >= 100)
    options.note("the middle has no wall; if it should, --walls says what the walls are");
  if (is_small(grid) && is_in_pieces(grid))
    options.note(fmt::format(
        "the floor falls into many pieces, none of them large; if walls and floor are swapped, {}", swap));
}

bool lie_apart(const Grid& grid, Query ends) {
  return is_small(grid) && !region_of(grid, ends.start).is_open(ends.goal);
}

bool lie_beyond_all_walls(const Grid& grid, Query ends) {
  const Box walls = bounds_of(inverted(grid));
  return std::min(walls.width(), walls.height()) >= 3 && !walls.contains(ends.start) &&
         !walls.contains(ends.goal);
}

}  // namespace mazebench
