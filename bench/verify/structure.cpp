#include "mazebench/bench/verify/structure.hpp"

#include <algorithm>
#include <bit>

#include "mazebench/bench/verify/plain_search.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench::bench {
namespace {

// For each of a word's 64 cells, whether its neighbour is open.
struct Around {
  std::uint64_t here, north, east, south, west, south_east, south_west;
};

std::int64_t sum_over_words(const Grid& grid, auto count) {
  const auto east_of = [](const std::uint64_t* word) { return word[0] >> 1 | word[1] << 63; };
  const auto west_of = [](const std::uint64_t* word) { return word[0] << 1 | word[-1] >> 63; };
  std::int64_t sum = 0;
  for (int y = 0; y < grid.height(); ++y) {
    for (int i = 0; i < grid.words_per_row(); ++i) {
      const std::uint64_t* word = grid.row(y) + i;
      const std::uint64_t* below = grid.row(y + 1) + i;
      sum += count(Around{*word, grid.row(y - 1)[i], east_of(word), *below, west_of(word), east_of(below),
                          west_of(below)});
    }
  }
  return sum;
}

std::int64_t count_loops(const Grid& grid, Moves moves, const Regions& regions) {
  const std::int64_t steps = sum_over_words(grid, [&](const Around& a) {
    const int straight = std::popcount(a.here & a.east) + std::popcount(a.here & a.south);
    switch (moves) {
      case Moves::four:
        break;
      case Moves::eight:
        return straight + std::popcount(a.here & a.south_east) + std::popcount(a.here & a.south_west);
      case Moves::octile:
        return straight + 2 * std::popcount(a.here & a.east & a.south & a.south_east);
    }
    return straight;
  });
  return steps - grid.open_cells() + regions.count;
}

}  // namespace

std::int64_t count_loops(const Grid& grid, Moves moves) {
  return count_loops(grid, moves, find_regions(grid, moves));
}

Query farthest_ends(const Grid& grid, Moves moves) {
  const auto farthest_from = [&](Point cell) {
    Point last = cell;
    for_each_level(grid, moves, cell, [&](const Path& level) {
      last = level.front();
      return true;
    });
    return last;
  };
  const Point start = farthest_from(find_regions(grid, moves).largest.value().start);
  return {start, farthest_from(start)};
}

Structure measure_structure(const Grid& grid, Moves moves) {
  const Regions regions = find_regions(grid, moves);
  Structure structure{.open_cells = grid.open_cells(), .loops = count_loops(grid, moves, regions)};
  if (!regions.largest) return structure;
  structure.dead_ends = sum_over_words(grid, [](const Around& a) {
    const std::uint64_t odd = a.north ^ a.south ^ a.east ^ a.west;
    return std::popcount(a.here & odd & ~(a.north & a.south) & ~(a.east & a.west));
  });
  std::int64_t reached = 0;
  for_each_level(grid, moves, regions.largest->start, [&](const Path& level) {
    ++structure.levels;
    reached += std::ssize(level);
    structure.widest_frontier = std::max<std::int64_t>(structure.widest_frontier, std::ssize(level));
    return true;
  });
  structure.mean_frontier = static_cast<double>(reached) / static_cast<double>(structure.levels);
  return structure;
}

}  // namespace mazebench::bench
