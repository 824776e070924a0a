#include "mazebench/grid/readers/text/cell_rows.hpp"

#include "mazebench/common/lines.hpp"
#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/doubts.hpp"
#include "mazebench/grid/readers/text/values.hpp"
#include "mazebench/grid/runs.hpp"

namespace mazebench::readers {
namespace {

// With --walls, a reader takes any other symbol for floor.
Symbols lone_floor_symbols(const Census& census, const Legend& legend, const ReadOptions& options) {
  Symbols lone;
  if (options.walls.empty() || options.invert) return lone;
  std::size_t floors = 0;
  for (const auto& [symbol, sighting] : census.symbols) {
    if (legend.at(symbol) != Meaning::floor) continue;
    ++floors;
    if (sighting.count == 1 && symbol != U' ') lone += symbol;
  }
  return floors > 1 ? lone : Symbols{};
}

Maze fill(const CellRows& rows, const Census& census, const Legend& legend, const ReadOptions& options) {
  const Symbols lone = lone_floor_symbols(census, legend, options);
  Grid::check_size(rows.width, rows.height);
  require_memory(static_cast<double>(rows.width * rows.height) / 8, "the grid");
  Maze maze{Grid(static_cast<int>(rows.width), static_cast<int>(rows.height))};
  for (int y = 0; y < maze.grid.height(); ++y) {
    const Symbols cells = rows.row(y);
    for (int x = 0; x < std::ssize(cells); ++x) {
      // The census leaves out the blanks that end a row.
      const auto entry = legend.find(cells[x]);
      put_cell(maze, {x, y}, entry == legend.end() ? legend.at(U' ') : entry->second);
      if (!lone.empty() && std::binary_search(lone.begin(), lone.end(), cells[x]))
        maze.unread_marks.push_back({x, y});
    }
  }
  return maze;
}

// Truth values have no custom: in our own arrays True is open, and in most programs' it is wall.
bool is_swapped(const Maze& maze, const ValueLegend& values) {
  const Symbols both = values.floors + values.walls;
  const bool are_truths = among(true_symbol, both) || among(false_symbol, both);
  const auto shows_its_walls = [&](const Grid& grid) {
    return is_walled_maze(grid) && !(are_truths && may_be_margin(grid));
  };
  if (shows_its_walls(maze.grid)) return false;
  Maze other{inverted(maze.grid), maze.starts, maze.goals};
  open_marks(other);
  if (shows_its_walls(other.grid)) return true;
  if (are_truths) {
    fail(
        "nothing shows which truth value is wall; give --walls False if True is open, as in mazebench's own "
        "grids, or else --walls True");
  }
  if (both.size() > 1 && reads_better_swapped(maze.grid))
    fail("either of {} could be wall; name it with --walls", shown(both));
  return false;
}

Maze maze_of_values(const CellRows& rows, const Census& census, const ReadOptions& options) {
  ValueLegend values = read_values(census, options);
  Maze maze = fill(rows, census, values.legend, options);
  if ((values.may_be_swapped && is_swapped(maze, values)) != options.invert) {
    maze.grid = inverted(std::move(maze.grid));
    open_marks(maze);
    std::swap(values.walls, values.floors);
  }
  if (options.walls.empty()) {
    options.note(fmt::format("read {} as wall and {} as floor; --walls names the walls' values",
                             shown(values.walls), shown(values.floors)));
  }
  return maze;
}

}  // namespace

Census census_of(const CellRows& rows) {
  Grid::check_size(rows.width, rows.height);
  Census census{"row"};
  for (int y = 0; y < rows.height; ++y) census.add_row(rows.row(y), y + 1);
  return census;
}

Maze maze_of_cells(const CellRows& rows, const Census& census, const ReadOptions& options) {
  if (census.has(undecoded_character))
    fail("{}: the cell is no character", census.place_of(undecoded_character));
  if (holds_values(census)) return maze_of_values(rows, census, options);
  Maze maze = fill(rows, census, read_legend(census, options), options);
  // Both conventions are common, and only an outer wall shows which one this is.
  if (census.has(U'0') && census.has(U'1') && options.walls.empty() && !options.invert &&
      open_share_of_ring(maze.grid, Box::of(maze.grid)) > 0.2)
    options.note("read 1 as wall and 0 as floor; --invert swaps them");
  return maze;
}

}  // namespace mazebench::readers
