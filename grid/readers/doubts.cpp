#include "mazebench/grid/readers/doubts.hpp"

#include <utility>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench::readers {
namespace {

// With walls and floor swapped, the outer wall is a ring of floor, and the corridors are one large wall.
bool looks_swapped(const Grid& grid) {
  const Box ring = bounds_of(grid);
  if (std::min(ring.width(), ring.height()) < 5 || open_share_of_ring(grid, ring) < 0.8) return false;
  return 10 * find_regions(inverted(cropped(grid, ring)), Moves::four).largest_cells > 3 * ring.cells();
}

bool is_in_pieces(const Grid& grid) {
  return 3 * find_regions(grid, Moves::four).largest_cells < grid.open_cells();
}

// But for an entrance and an exit.
bool is_closed(const Grid& grid, Box box) {
  const double ring = 2.0 * (box.width() + box.height()) - 4;
  return open_share_of_ring(grid, box) * ring <= std::max(2.5, ring / 12);
}

double open_share(const Grid& grid, Box box) {
  return static_cast<double>(count_open(grid, box)) / static_cast<double>(box.cells());
}

// Whether those rows are a closed outer wall with both floor and walls inside.
bool hold_a_maze(const Grid& grid, const Grid& walls, int first_row, int last_row) {
  Box box = bounds_of(cropped(walls, {{0, first_row}, {grid.width() - 1, last_row}}));
  if (std::min(box.width(), box.height()) < 5) return false;
  box = {box.first + Point{0, first_row}, box.last + Point{0, first_row}};
  const Box floor = bounds_of(cropped(grid, box.shrunk({1, 1})));
  if (floor.empty() || !is_closed(grid, box)) return false;
  const double share =
      open_share(grid, {floor.first + box.first + Point{1, 1}, floor.last + box.first + Point{1, 1}});
  return share > 0.35 && share < 0.95;
}

// The row at which a second maze begins, if one does. Either two outer walls touch, or only floor parts them.
std::optional<int> second_maze_row(const Grid& grid) {
  const Grid walls = inverted(grid);
  const Box bounds = bounds_of(walls);
  if (bounds.empty()) return std::nullopt;
  const auto share_in_row = [&](int y) {
    return open_share(grid, {{bounds.first.x, y}, {bounds.last.x, y}});
  };
  const auto is_passed = [&](int y) {
    for (int word = 0; word < grid.words_per_row(); ++word) {
      if ((grid.row(y - 1)[word] & grid.row(y)[word]) != 0) return true;
    }
    return false;
  };
  constexpr int most_tries = 8;
  for (int y = bounds.first.y + 5, tries = 0; y <= bounds.last.y - 4 && tries < most_tries; ++y) {
    const bool follows_lane = share_in_row(y - 1) == 1 && share_in_row(y) < 1;
    const bool touches = share_in_row(y - 2) > 0.3 && share_in_row(y + 1) > 0.3 &&
                         share_in_row(y - 1) < 0.25 && share_in_row(y) < 0.25 && !is_passed(y);
    if (!follows_lane && !touches) continue;
    ++tries;
    if (hold_a_maze(grid, walls, bounds.first.y, y - 1) && hold_a_maze(grid, walls, y, bounds.last.y))
      return y;
  }
  return std::nullopt;
}

}  // namespace

bool is_walled_maze(const Grid& grid) {
  const Box whole = Box::of(grid);
  if (std::min(whole.width(), whole.height()) < 3 || !is_closed(grid, whole)) return false;
  return open_share_of_ring(grid, whole.shrunk({1, 1})) >= 0.35 &&
         10 * find_regions(grid, Moves::four).largest_cells >= 9 * grid.open_cells();
}

bool may_be_margin(const Grid& grid) {
  const Box inside = Box::of(grid).shrunk({1, 1});
  if (std::min(inside.width(), inside.height()) < 3 || open_share(grid, inside) == 1) return false;
  return open_share_of_ring(grid, inside) == 1 || is_walled_maze(inverted(cropped(grid, inside)));
}

void refuse_several_mazes(const Grid& grid, const ReadOptions& options) {
  if (!options.walls.empty() || !is_small(grid)) return;
  const auto refuse = [](std::string_view line, std::optional<int> place) {
    if (place) {
      fail(
          "the file seems to hold two or more mazes, each with its own outer wall, and another begins at {} "
          "{}; give each its own file, or name the walls with --walls if it is one",
          line, *place + 1);
    }
  };
  refuse("row", second_maze_row(grid));
  refuse("column", second_maze_row(transposed(grid)));
}

bool reads_better_swapped(const Grid& grid) {
  const Grid swapped = inverted(grid);
  if (open_share_of_ring(grid, Box::of(grid)) >= 0.8 && looks_swapped(grid)) return true;
  return is_in_pieces(grid) && !is_in_pieces(swapped);
}

void note_lanes(const Grid& grid, const ReadOptions& options) {
  const Box walls = bounds_of(inverted(grid));
  if (std::min(walls.width(), walls.height()) < 7 || !is_small(grid)) return;
  // Those that lie between two lines that are largely wall.
  const auto count_lanes = [&](Box line, Point step, int lines) {
    int lanes = 0;
    bool follows_wall = false;
    bool is_in_lane = false;
    for (int i = 0; i < lines; ++i, line = {line.first + step, line.last + step}) {
      const double share = 1 - open_share(grid, line);
      is_in_lane = is_in_lane || (follows_wall && share == 0);
      if (share < 0.25) continue;
      lanes += std::exchange(is_in_lane, false) ? 1 : 0;
      follows_wall = true;
    }
    return lanes;
  };
  const int across = count_lanes({walls.first, {walls.last.x, walls.first.y}}, {0, 1}, walls.height());
  const int down = count_lanes({walls.first, {walls.first.x, walls.last.y}}, {1, 0}, walls.width());
  if (std::min(across, down) >= 4 && open_share(grid, walls) < 0.85) {
    options.note(
        "straight lines of floor run through the walls; if they are grid lines, give a tile's size with "
        "--cell-size");
  }
}

void note_doubts(const Grid& grid, const ReadOptions& options) {
  if (std::min(grid.width(), grid.height()) < 5 || (is_small(grid) && is_walled_maze(grid))) return;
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

}  // namespace mazebench::readers
