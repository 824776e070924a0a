// The best known way to each cell, for the best-first searches. Stamps replace clearing between queries.
#pragma once

#include <utility>

#include "mazebench/algorithms/buffer.hpp"
#include "mazebench/algorithms/support/costs.hpp"

namespace mazebench {

class CostTable {
 public:
  explicit CostTable(const Grid& grid)
      : width_(padded(grid.width())), nodes_(std::size_t{width_} * grid.height()) {}

  void begin_search(Point start);

  // Records the way if it is the cheapest so far. The parent may be far off: the way from it runs
  // diagonally first, and then straight.
  bool improve(Point cell, Cost cost, Point parent) {
    Node& node = nodes_[index(cell)];
    if (node.stamp >= stamp_ && node.cost <= cost) return false;
    node = {cost, std::max(node.stamp, stamp_), index(parent)};
    return true;
  }

  // Marks a reached cell as expanded, and says whether it was before.
  bool close(Point cell) { return std::exchange(nodes_[index(cell)].stamp, stamp_ + 1) > stamp_; }
  bool is_closed(Point cell) const { return nodes_[index(cell)].stamp > stamp_; }

  Cost cost(Point cell) const { return nodes_[index(cell)].cost; }
  Point parent(Point cell) const {
    const std::uint32_t parent = nodes_[index(cell)].parent;
    return {static_cast<int>(parent % width_), static_cast<int>(parent / width_)};
  }

  Path path_to(Point goal) const;

 private:
  struct Node {
    Cost cost;
    std::uint32_t stamp;  // the search's if it has reached the cell, and one more if it has closed it
    std::uint32_t parent;
  };

  // Rows of a power of two would put a column's nodes into a few cache sets.
  static std::uint32_t padded(int width) { return width >= 64 && (width + 4) % 64 < 8 ? width + 12 : width; }
  std::uint32_t index(Point cell) const { return cell.y * width_ + cell.x; }

  std::uint32_t width_;
  Buffer<Node> nodes_;
  std::uint32_t stamp_ = 0;
};

}  // namespace mazebench
