#include "mazebench/grid/regions.hpp"

#include <bit>
#include <queue>

namespace mazebench {
namespace {

// Turns the region of `first` into wall and shows each of its cells to `visit`.
template <class Visit>
void flood(Grid& left, Point first, Moves moves, Visit visit) {
  // An octile diagonal joins only cells that two straight steps join too.
  const std::span<const Point> steps = steps_of(moves == Moves::eight ? Moves::eight : Moves::four);
  std::queue<Point> waiting;
  left.set_open(first, false);
  for (waiting.push(first); !waiting.empty(); waiting.pop()) {
    const Point cell = waiting.front();
    visit(cell);
    for (const Point step : steps) {
      if (!left.is_open(cell + step)) continue;
      left.set_open(cell + step, false);
      waiting.push(cell + step);
    }
  }
}

}  // namespace

Regions find_regions(const Grid& grid, Moves moves) {
  Regions regions;
  std::int64_t largest_size = 0;
  Grid left = grid;
  for (int y = 0; y < grid.height(); ++y) {
    for (int word = 0; word < grid.words_per_row(); ++word) {
      while (left.row(y)[word] != 0) {
        const Point first{word * 64 + std::countr_zero(left.row(y)[word]), y};
        Point last = first;
        std::int64_t size = 0;
        flood(left, first, moves, [&](Point cell) {
          ++size;
          if (std::pair(cell.y, cell.x) > std::pair(last.y, last.x)) last = cell;
        });
        ++regions.count;
        if (size > largest_size) {
          largest_size = size;
          regions.largest = Query{first, last};
        }
      }
    }
  }
  return regions;
}

Grid region_of(const Grid& grid, Point cell) {
  Grid left = grid;
  Grid region(grid.width(), grid.height());
  flood(left, cell, Moves::four, [&](Point reached) { region.set_open(reached); });
  return region;
}

}  // namespace mazebench
