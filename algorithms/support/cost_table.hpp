// The best known way to each cell, for the best-first searches. Stamps replace clearing between queries.
//
// It takes 16 bytes a cell, and a guided search may touch only a thin band of the grid. So the cells come in
// square tiles, which are laid one after another as they are first reached, and fill their huge pages.
#pragma once

#include <utility>

#include "mazebench/algorithms/buffer.hpp"
#include "mazebench/algorithms/support/costs.hpp"
#include "mazebench/common/pages.hpp"

namespace mazebench::inline algorithms {

class CostTable {
 public:
  explicit CostTable(const Grid& grid);

  void begin_search(Point start);

  // Records the way if it is the cheapest so far. The parent may be far off: the way from it runs
  // diagonally first, and then straight.
  bool improve(Point cell, Cost cost, Point parent) {
    std::uint32_t& tile = tiles_[tile_of(cell)];
    if (tile == 0) [[unlikely]]
      tile = next_tile();
    Node& node = nodes_[tile + place_in_tile(cell)];
    if (node.stamp >= stamp_ && node.cost <= cost) return false;
    node = {cost, std::max(node.stamp, stamp_), parent.y * width_ + parent.x};
    return true;
  }

  // Marks a reached cell as expanded, and says whether it was before.
  bool close(Point cell) { return std::exchange(nodes_[index(cell)].stamp, stamp_ + 1) > stamp_; }
  bool is_reached(Point cell) const { return nodes_[index(cell)].stamp >= stamp_; }
  bool is_closed(Point cell) const { return nodes_[index(cell)].stamp > stamp_; }

  void prefetch(Point cell) const { prefetch_line(&nodes_[index(cell)]); }

  Cost cost(Point cell) const { return nodes_[index(cell)].cost; }
  Point parent(Point cell) const {
    const std::uint32_t parent = nodes_[index(cell)].parent;
    return {static_cast<int>(parent % width_), static_cast<int>(parent / width_)};
  }

  // It takes room for `most_steps` at once.
  Path path_to(Point goal, std::size_t most_steps) const;

 private:
  struct Node {
    Cost cost;
    std::uint32_t stamp;  // the search's if it has reached the cell, and one more if it has closed it
    std::uint32_t parent;
  };

  static constexpr std::uint32_t tile_side = 8;
  static constexpr std::uint32_t tile_cells = tile_side * tile_side;

  std::uint32_t tile_of(Point cell) const { return cell.y / tile_side * tiles_across_ + cell.x / tile_side; }
  static std::uint32_t place_in_tile(Point cell) {
    return cell.y % tile_side * tile_side + cell.x % tile_side;
  }
  std::uint32_t index(Point cell) const { return tiles_[tile_of(cell)] + place_in_tile(cell); }
  std::uint32_t next_tile();

  std::uint32_t width_;
  std::uint32_t tiles_across_;
  Buffer<std::uint32_t>
      tiles_;  // each one's first node; those that were never reached share the blank first tile
  Buffer<Node> nodes_;
  std::uint32_t last_tile_ = 0;
  std::uint32_t stamp_ = 0;
};

}  // namespace mazebench::inline algorithms
