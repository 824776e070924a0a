#include "mazebench/algorithms/support/cost_table.hpp"

#include <cstdlib>

#include "mazebench/algorithms/support/trail.hpp"

namespace mazebench::inline algorithms {

CostTable::CostTable(const Grid& grid)
    : width_(grid.width()),
      tiles_across_((width_ + tile_side - 1) / tile_side),
      tiles_(std::size_t{tiles_across_} * ((grid.height() + tile_side - 1) / tile_side), Pages::small),
      nodes_((tiles_.size() + 1) * tile_cells) {}

std::uint32_t CostTable::next_tile() { return last_tile_ += tile_cells; }

void CostTable::begin_search(Point start) {
  stamp_ += 2;
  if (stamp_ == 0) {
    nodes_ = Buffer<Node>(nodes_.size());
    stamp_ = 2;
  }
  improve(start, 0, start);
}

Path CostTable::path_to(Point goal, std::size_t most_steps) const {
  Path path = reserve_path(most_steps + 1);
  path.push_back(goal);
  for (Point cell = goal, from = parent(cell); from != cell; from = parent(cell)) {
    // Backwards, the straight part comes first.
    const Point back = from - cell;
    const int excess = std::abs(back.x) - std::abs(back.y);
    const Point diagonal = sign_of(back);
    const Point straight = excess > 0 ? Point{diagonal.x, 0} : Point{0, diagonal.y};
    for (int left = std::abs(excess); cell != from; --left) {
      cell = cell + (left > 0 ? straight : diagonal);
      path.push_back(cell);
    }
  }
  std::reverse(path.begin(), path.end());
  return path;
}

}  // namespace mazebench::inline algorithms
