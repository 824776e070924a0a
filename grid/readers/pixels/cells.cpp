// A lattice is taken only if the pixels bear it out: nearly every cell must be all wall or all floor.
#include "mazebench/grid/readers/pixels/cells.hpp"

#include <cmath>
#include <utility>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/pixels/margin.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench::readers {
namespace {

// So many may be wrong, from noise or a caption, without spoiling a pattern.
bool are_few(std::int64_t some, std::int64_t all) { return 50 * some <= all; }

// Of one cell's pixels, by their share of floor.
bool is_mixed(double share) { return std::abs(share - 0.5) < 0.42; }

struct Sampled {
  bool fits() const { return are_few(mixed, cells.grid.cells()); }

  Cells cells;
  std::int64_t mixed = 0;
  Point first_mixed{};
  bool had_lines = false;  // that part tiles, and are no walls
  bool had_dark_lines = false;
};

// Such a strip has no middle that is safe from a blurred or shifted edge.
bool is_hairline(Strip strip, double period) {
  return strip.is_thin && strip.end - strip.begin <= 3 && period >= 7;
}

std::pair<int, int> pixels_to_sample(Strip strip, double period) {
  const int width = strip.end - strip.begin;
  const int inset = is_hairline(strip, period) ? -1 : width < 3 ? 0 : std::max(1, width / 5);
  return {strip.begin + inset, strip.end - 1 - inset};
}

double floor_share(const Grid& floor, const Cells& cells, Point cell) {
  const Strip column = cells.columns.list[cell.x];
  const Strip row = cells.rows.list[cell.y];
  const auto [left, right] = pixels_to_sample(column, cells.columns.period);
  const auto [top, bottom] = pixels_to_sample(row, cells.rows.period);
  const Box box{{std::max(0, left), std::max(0, top)},
                {std::min(right, floor.width() - 1), std::min(bottom, floor.height() - 1)}};
  const bool fine_x = is_hairline(column, cells.columns.period);
  const bool fine_y = is_hairline(row, cells.rows.period);
  if (!fine_x && !fine_y)
    return static_cast<double>(count_open(floor, box)) / static_cast<double>(box.cells());

  // A hairline is there wherever a cut across it meets one of its pixels.
  const bool is_wall_line = (fine_x ? column : row).begins_wall;
  const int cuts = fine_x && fine_y ? 1 : fine_x ? box.height() : box.width();
  const Point along = fine_x ? Point{0, 1} : Point{1, 0};
  int open_cuts = 0;
  for (int i = 0; i < cuts; ++i) {
    const Box cut{box.first + along * i, box.last - along * (cuts - 1 - i)};
    const std::int64_t open = count_open(floor, cut);
    open_cuts += (is_wall_line ? open == cut.cells() : open > 0) ? 1 : 0;
  }
  return static_cast<double>(open_cuts) / cuts;
}

bool is_thin_wall(Strip strip) { return strip.is_thin && strip.begins_wall; }

Sampled sample(const Grid& floor, StripFit columns, StripFit rows) {
  Grid grid(static_cast<int>(columns.list.size()), static_cast<int>(rows.list.size()));
  Sampled result{{std::move(grid), std::move(columns), std::move(rows)}};
  for (Point cell; cell.y < result.cells.grid.height(); ++cell.y) {
    for (cell.x = 0; cell.x < result.cells.grid.width(); ++cell.x) {
      const double share = floor_share(floor, result.cells, cell);
      // Lines without end caps cover only a part of the posts at which they end.
      const bool is_post =
          is_thin_wall(result.cells.columns.list[cell.x]) && is_thin_wall(result.cells.rows.list[cell.y]);
      result.cells.grid.set_open(cell, share > 0.5 && !(is_post && is_mixed(share)));
      if (is_mixed(share) && !is_post && result.mixed++ == 0) result.first_mixed = cell;
    }
  }
  return result;
}

// Thin strips are walls if some of them part two like cells and others do not. If all do the same, they are
// only drawn there.
Sampled sample_without_lines(const Grid& floor, StripFit columns, StripFit rows) {
  Sampled fine = sample(floor, columns, rows);
  if (columns.thin_width == 0 && rows.thin_width == 0) return fine;
  const Grid& grid = fine.cells.grid;
  std::array<std::array<std::int64_t, 2>, 2> between{};  // by whether the two cells are open, and the strip
  for (Point cell; cell.y < grid.height(); ++cell.y) {
    for (cell.x = 0; cell.x < grid.width(); ++cell.x) {
      const Point across{int{columns.list[cell.x].is_thin}, int{rows.list[cell.y].is_thin}};
      if (across.x != across.y && grid.contains(cell - across) && grid.contains(cell + across) &&
          grid.is_open(cell - across) == grid.is_open(cell + across))
        ++between[int{grid.is_open(cell + across)}][int{grid.is_open(cell)}];
    }
  }
  for (const auto [walls, gaps] : between) {
    if (!are_few(std::min(walls, gaps), walls + gaps)) return fine;
  }
  for (StripFit* strips : {&columns, &rows})
    std::erase_if(strips->list, [](Strip strip) { return strip.is_thin; });
  if (columns.list.empty() || rows.list.empty()) return fine;
  Sampled tiles = sample(floor, std::move(columns), std::move(rows));
  tiles.had_dark_lines = between[1][0] > between[1][1];
  tiles.had_lines = tiles.had_dark_lines || between[0][1] > between[0][0];
  // Rooms that are all open and all sealed have doors that were too small to see.
  if (tiles.had_lines && tiles.cells.grid.open_cells() == tiles.cells.grid.cells())
    tiles.mixed = tiles.cells.grid.cells();
  return tiles;
}

// Cells that are few, or far from square, come from a period that fits by chance.
bool is_plausible(const Sampled& sampled, const Grid& floor) {
  const Grid& grid = sampled.cells.grid;
  const double shape = static_cast<double>(floor.width()) / grid.width() * grid.height() / floor.height();
  constexpr double most = 1.6;
  return std::min(grid.width(), grid.height()) >= 2 && shape < most && shape > 1 / most;
}

std::optional<Sampled> find_lattice(const Grid& floor, const auto& is_wanted) {
  const std::vector<StripFit> columns = likely_strips(floor);
  const std::vector<StripFit> rows = columns.empty() ? columns : likely_strips(transposed(floor));
  std::optional<Sampled> best;
  for (const StripFit& across : columns) {
    for (const StripFit& down : rows) {
      if (!is_wanted(across, down)) continue;
      Sampled sampled = sample_without_lines(floor, across, down);
      if (!is_plausible(sampled, floor)) continue;
      if (sampled.mixed == 0) return sampled;
      if (sampled.fits() && !best) best = std::move(sampled);
    }
  }
  return best;
}

std::optional<Sampled> find_tiles(const Grid& floor) {
  std::optional<Sampled> found = find_lattice(floor, [](const StripFit& columns, const StripFit& rows) {
    const auto has_lines = [](const StripFit& strips) {
      return strips.thin_width > 0 && strips.period >= 5 && strips.period >= 3.9 * strips.thin_width &&
             strips.list.size() >= 7;
    };
    return has_lines(columns) && has_lines(rows);
  });
  if (!found || !found->had_lines) return std::nullopt;
  // Where all are wall, they are shelves or houses, with aisles between them.
  const Grid& tiles = found->cells.grid;
  const Box inner = Box::of(tiles).shrunk({1, 1});
  if (5 * count_open(tiles, inner) < inner.cells()) return std::nullopt;
  if (found->had_dark_lines && 2 * find_regions(floor, Moves::four).largest_cells > floor.open_cells()) {
    fail(
        "thin lines with gaps part it into tiles; give --cell-size 1 if they are walls with doors, or "
        "--cell-size auto if they are grid lines");
  }
  return found;
}

// A cell with any wall in it is wall, so no wall is lost.
Sampled in_blocks(const Grid& floor, int side) {
  StripFit columns = even_strips(floor.width(), side);
  StripFit rows = even_strips(floor.height(), side);
  Grid grid(static_cast<int>(columns.list.size()), static_cast<int>(rows.list.size()));
  Sampled result{{std::move(grid), columns, rows}};
  for (Point cell; cell.y < std::ssize(rows.list); ++cell.y) {
    for (cell.x = 0; cell.x < std::ssize(columns.list); ++cell.x) {
      const Box box{cell * side, {columns.list[cell.x].end - 1, rows.list[cell.y].end - 1}};
      const std::int64_t open = count_open(floor, box);
      result.cells.grid.set_open(cell, open == box.cells());
      if (open > 0 && open < box.cells() && result.mixed++ == 0) result.first_mixed = cell;
    }
  }
  return result;
}

Sampled of_given_size(const Grid& floor, const ReadOptions& options) {
  Sampled blocks = in_blocks(floor, options.cell_size);
  if (blocks.mixed == 0) return blocks;
  // The size may be that of a cell, or of a room with its wall.
  const auto agrees = [&](const StripFit& strips) {
    const double slack = std::max(1.0, strips.period / 8);
    const double size = options.cell_size;
    return std::abs(strips.period - 2 * size) <= slack ||
           (size <= strips.period + slack && size >= strips.period - strips.thin_width - slack);
  };
  if (auto found =
          find_lattice(floor, [&](auto& columns, auto& rows) { return agrees(columns) && agrees(rows); }))
    return std::move(*found);
  options.note(fmt::format(
      "--cell-size {} does not fit the walls: {} cells have both wall and floor, and were read as wall",
      options.cell_size, std::exchange(blocks.mixed, 0)));
  return blocks;
}

}  // namespace

Point Cells::at_pixel(Point pixel) const {
  const auto place = [](const std::vector<Strip>& strips, int at) {
    return static_cast<int>(
        std::partition_point(strips.begin(), strips.end() - 1, [&](Strip strip) { return strip.end <= at; }) -
        strips.begin());
  };
  return {place(columns.list, pixel.x), place(rows.list, pixel.y)};
}

std::optional<Cells> find_cells(const Grid& floor, const ReadOptions& options) {
  if (options.cell_size == 1) return std::nullopt;
  const bool must_find = options.cell_size == ReadOptions::find_cell_size;
  std::optional<Sampled> found = options.cell_size > 1 ? of_given_size(floor, options)
                                 : must_find ? find_lattice(floor, [](auto&, auto&) { return true; })
                                             : find_tiles(floor);
  if (!found && must_find && corridor_width(floor) > 3)
    fail("found no regular lattice of cells; leave --cell-size out, and each pixel is a cell");
  if (!found && must_find) options.note("found no cells larger than a pixel; --cell-size N gives their size");
  if (!found) return std::nullopt;
  const Grid& grid = found->cells.grid;
  if (options.cell_size <= 0) {
    options.note(fmt::format("{} {}x{} cells, so points and lengths count those; --cell-size 1 counts pixels",
                             found->had_lines ? "grid lines part it into" : "it shows", grid.width(),
                             grid.height()));
  }
  if (found->mixed > 0) {
    options.note(fmt::format(
        "{} cells have both wall and floor, the first at {},{}, and were read as what they have more of; "
        "--cell-size 1 keeps every pixel",
        found->mixed, found->first_mixed.x, found->first_mixed.y));
  }
  return std::move(found->cells);
}

}  // namespace mazebench::readers
