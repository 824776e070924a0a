// The outside is all that a square can sweep, coming from far away, if it is too large for any corridor. That
// fits a maze of any shape, and a scan that is not quite straight.
#include "mazebench/grid/readers/pixels/margin.hpp"

#include "mazebench/grid/regions.hpp"

namespace mazebench::readers {
namespace {

// The share of an outer wall that its entrance and exit may take together.
constexpr double widest_gaps = 0.3;

// Each open cell becomes the top left corner of an open square.
Grid spread(const Grid& grid, int side) {
  Grid result(grid.width() + side - 1, grid.height() + side - 1);
  for (int y = 0; y < grid.height(); ++y) {
    int done = 0;
    for_each_run(grid, {y, 0, grid.width()}, [&](Run run) {
      set_run(result, {y, std::max(run.begin, done), run.end + side - 1}, true);
      done = run.end + side - 1;
    });
  }
  for (int covered = 1; covered < side; covered *= 2) {
    const int shift = std::min(covered, side - covered);
    for (int y = result.height() - 1; y >= shift; --y) {
      for (int word = 0; word < result.words_per_row(); ++word)
        result.row(y)[word] |= result.row(y - shift)[word];
    }
  }
  return result;
}

// Keeps the regions whose size is at least that share of the largest one's.
Grid larger_regions(const Grid& grid, Moves moves, double share, const auto& size_of) {
  double largest = 0;
  std::vector<std::pair<double, Point>> candidates;
  for_each_region(grid, moves, [&](const Region& region) {
    const auto size = static_cast<double>(size_of(region));
    largest = std::max(largest, size);
    if (size >= share * largest) candidates.emplace_back(size, region.first);
  });
  Grid small = grid;
  for (const auto& [size, cell] : candidates) {
    if (size >= share * largest) take_region(small, cell, moves);
  }
  return without(grid, small);
}

Grid swept_from_outside(const Grid& walls, int side) {
  // With a free ring, the square can pass all round.
  const Grid places = inverted(spread(cropped(walls, Box::of(walls).shrunk({-1, -1})), side));
  const Point origin{side, side};
  return cropped(spread(region_of(places, {0, 0}), side), {origin, origin + Box::of(walls).last});
}

// The cells of a region that lie beside a cell that is not of it.
Grid rim_of(const Grid& inside) {
  Grid rim = inside;
  for (int y = 0; y < rim.height(); ++y) {
    const std::uint64_t* row = inside.row(y);
    for (int word = 0; word < rim.words_per_row(); ++word) {
      rim.row(y)[word] &= ~(inside.row(y - 1)[word] & inside.row(y + 1)[word] &
                            (row[word] << 1 | row[word - 1] >> 63) & (row[word] >> 1 | row[word + 1] << 63));
    }
  }
  return rim;
}

// Nothing if there are more than `most`.
std::optional<std::vector<Path>> gaps_in(const Grid& rim, const Grid& floor, std::size_t most) {
  // A pocket in a rough outer wall leads nowhere.
  const Grid ways =
      larger_regions(floor, Moves::four, 0.05, [](const Region& region) { return region.cells; });
  Grid left = without(rim, inverted(ways));
  std::vector<Path> gaps;
  for (int y = 0; y < left.height(); ++y) {
    for (Run rest{y, 0, left.width()}; (rest.begin = find_cell(left, rest, true)) < rest.end;) {
      if (gaps.size() == most) return std::nullopt;
      Path& gap = gaps.emplace_back();
      take_region(left, {rest.begin, y}, Moves::eight, [&](Run run) {
        for (int x = run.begin; x < run.end; ++x) gap.push_back({x, run.y});
      });
      std::sort(gap.begin(), gap.end(), reads_before);
    }
  }
  return gaps;
}

// Whether a good part of the rows or of the columns cross three walls. A box or a U does not.
bool has_inner_walls(const Grid& walls, Box bounds) {
  const auto crossing_three = [](const Grid& grid) {
    int lines = 0;
    for (int y = 0; y < grid.height(); ++y) {
      int runs = 0;
      for_each_run(grid, {y, 0, grid.width()}, [&](Run) { ++runs; });
      lines += runs >= 3 ? 1 : 0;
    }
    return lines;
  };
  return 5 * crossing_three(walls) >= bounds.height() ||
         5 * crossing_three(transposed(walls)) >= bounds.width();
}

bool may_have_margin(const Grid& floor) {
  const Box whole = Box::of(floor);
  if (std::min(whole.width(), whole.height()) < 5 || whole.longer_side() > Grid::max_side / 4) return false;
  const Point top_right{whole.last.x, 0};
  const Point bottom_left{0, whole.last.y};
  for (const Box side :
       {Box{{}, top_right}, Box{{}, bottom_left}, Box{top_right, whole.last}, Box{bottom_left, whole.last}}) {
    if (count_open(floor, side) == side.cells()) return true;
  }
  // A round or a slanted maze may touch every side.
  return whole.longer_side() >= 100 && open_share_of_ring(floor, whole) >= 0.7;
}

std::optional<Outline> outline_of(const Grid& floor) {
  if (!may_have_margin(floor)) return std::nullopt;
  // Captions, arrows and specks are no part of the outer wall.
  const Grid walls = larger_regions(inverted(floor), Moves::eight, 0.2,
                                    [](const Region& region) { return region.bounds.longer_side(); });
  const Box bounds = bounds_of(walls);
  if (std::min(bounds.width(), bounds.height()) < 3 || !has_inner_walls(walls, bounds)) return std::nullopt;
  const int side = std::min({3 * corridor_width(inverted(walls)), bounds.width(), bounds.height()});
  const Grid outside = swept_from_outside(walls, side);
  const Grid inside = inverted(outside);
  Outline outline{without(floor, outside), bounds};
  const Grid rim = rim_of(inside);
  const auto gaps = gaps_in(rim, outline.floor, 8);
  if (!gaps || 7 * outline.floor.open_cells() < inside.open_cells()) return std::nullopt;
  double open = 0;
  for (const Path& gap : *gaps) open += static_cast<double>(gap.size());
  if (open > (gaps->size() <= 2 ? widest_gaps : widest_gaps / 2) * static_cast<double>(rim.open_cells()))
    return std::nullopt;
  // Other obstacles out there show that it is ground.
  const std::int64_t stray = outside.open_cells() - (floor.open_cells() - outline.floor.open_cells());
  if (2 * stray > inside.open_cells() - outline.floor.open_cells()) return std::nullopt;
  outline.openings = *gaps;
  return outline;
}

void move_by(std::vector<Path>& gaps, Point offset) {
  for (Path& gap : gaps) {
    for (Point& cell : gap) cell = cell + offset;
  }
}

}  // namespace

int corridor_width(const Grid& floor) {
  const auto across_rows = [](const Grid& grid) {
    std::vector<int> lengths{};
    for (int y = 0; y < grid.height(); y += 1 + grid.height() / 300) {
      for_each_run(grid, {y, 0, grid.width()}, [&](Run run) {
        if (run.begin > 0 && run.end < grid.width()) lengths.push_back(run.end - run.begin);
      });
    }
    if (lengths.empty()) return 1;
    // The longer half of the runs go along a corridor, and not across it.
    const auto usual = lengths.begin() + std::ssize(lengths) * 3 / 10;
    std::nth_element(lengths.begin(), usual, lengths.end());
    return *usual;
  };
  return std::max(across_rows(floor), across_rows(transposed(floor)));
}

std::optional<Outline> trim_margin(const Grid& floor) {
  std::optional<Outline> outline = outline_of(floor);
  if (outline && !outline->openings.empty()) return outline;
  // A page may have a frame round its margin.
  const Grid& framed = outline ? outline->floor : floor;
  const Box page = bounds_of(framed);
  if (page.empty() || page == Box::of(floor) || open_share_of_ring(framed, page) < 1) return outline;
  std::optional<Outline> inner = outline_of(cropped(framed, page));
  if (!inner || inner->openings.size() != 2) return outline;
  move_by(inner->openings, page.first);
  const Point origin = Point{} - page.first;
  return Outline{cropped(inner->floor, {origin, origin + Box::of(floor).last}),
                 {inner->bounds.first + page.first, inner->bounds.last + page.first},
                 std::move(inner->openings)};
}

std::vector<Path> two_gaps(const Grid& floor, Box box) {
  const double open = open_share_of_ring(floor, box);
  if (open == 0 || open > widest_gaps) return {};
  const Grid part = cropped(floor, box);
  std::vector<Path> gaps =
      gaps_in(rim_of(inverted(Grid(box.width(), box.height()))), part, 2).value_or(std::vector<Path>{});
  const int widest = 2 * corridor_width(part);
  if (gaps.size() != 2 || std::max(std::ssize(gaps[0]), std::ssize(gaps[1])) > widest) return {};
  move_by(gaps, box.first);
  return gaps;
}

}  // namespace mazebench::readers
