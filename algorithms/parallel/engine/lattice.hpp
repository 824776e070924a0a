// A grid under moves 4 as a graph of nodes and the edges between them, one bit an edge.
//
// The nodes are the rooms of a maze with pillars, and else all the cells. An edge stands for the open cells
// from one node to the next, both included. Each plane has a bit for each node, so 64 nodes are handled in
// one word.
#pragma once

#include "mazebench/algorithms/parallel/engine/bit_plane.hpp"
#include "mazebench/algorithms/parallel/engine/pillars.hpp"
#include "mazebench/algorithms/support/trail.hpp"

namespace mazebench::inline algorithms {

// In up to three words together. On plain x86-64, std::popcount is a call for each.
inline std::uint64_t ones_in(std::same_as<std::uint64_t> auto... words) {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  const auto by_nibble = [](std::uint64_t word) {
    word -= word >> 1 & all / 3;
    return (word & all / 5) + (word >> 2 & all / 5);
  };
  const std::uint64_t nibbles = (by_nibble(words) + ...);
  return ((nibbles & all / 17) + (nibbles >> 4 & all / 17)) * (all / 255) >> 56;
}

class Lattice {
 public:
  // Without edges. The grid must outlive it.
  Lattice(const BandGrid& grid, NodeLayout layout);
  // With its edges. AnyProbe is Probe or NoProbe.
  template <class AnyProbe>
  static Lattice of(const BandGrid& grid, NodeLayout layout, AnyProbe& probe);
  // For a preparation, whose probe may be null.
  static Lattice prepared(const BandGrid& grid, NodeLayout layout, Probe* probe);

  const BandGrid& grid() const { return grid_; }
  NodeLayout layout() const { return layout_; }
  int columns() const { return columns_; }
  int rows() const { return rows_; }
  std::size_t nodes() const { return static_cast<std::size_t>(columns_) * rows_; }
  // Below this, waking threads costs more than they save.
  bool worth_threads() const { return nodes() >= 1 << 17; }

  bool has_edge(Point node, unsigned direction) const {
    const Point step = all_steps[direction];
    return (step.x != 0 ? east : south).test({node.x + std::min(step.x, 0), node.y + std::min(step.y, 0)});
  }

  // The cell's own node, or the open rooms that it links.
  std::vector<Point> nodes_at(Point cell) const;
  // Those of both ends.
  std::vector<Point> nodes_at(Query query) const;

  // Tells the probe of a node's cells, and of the links of its edges to the east and the south.
  void report(Point node, Probe& probe) const {
    if (probe.observer == nullptr) return probe.count("expanded", cells_at(node));
    const Point cell = layout_.cell(node);
    show(cell, probe);
    if (layout_.pitch == 2 && east.test(node)) show(cell + Point{1, 0}, probe);
    if (layout_.pitch == 2 && south.test(node)) show(cell + Point{0, 1}, probe);
  }
  [[gnu::always_inline]] std::uint64_t cells_at(Point node) const {
    const std::uint64_t to_east = layout_.pitch == 2 && east.test(node) ? 1 : 0;
    const std::uint64_t to_south = layout_.pitch == 2 && south.test(node) ? 1 : 0;
    if (!grid_.merges_any()) return 1 + to_east + to_south;
    const auto lines = [](const Bands& bands, int first, std::uint64_t more) -> std::uint64_t {
      return bands.first(first + 1 + static_cast<int>(more)) - bands.first(first);
    };
    const auto [x, y] = layout_.cell(node);
    const std::uint64_t width = lines(grid_.columns(), x, 0);
    const std::uint64_t height = lines(grid_.rows(), y, 0);
    return lines(grid_.columns(), x, to_east) * height + width * (lines(grid_.rows(), y, to_south) - height);
  }

  // Otherwise a word of nodes is counted at once, so that counting hardly changes the search's time.
  bool needs_each_node(const Probe& probe) const { return probe.observer != nullptr || grid_.merges_any(); }
  std::uint64_t cells_of(std::uint64_t nodes, std::uint64_t to_east, std::uint64_t to_south) const {
    return layout_.pitch == 1 ? ones_in(nodes) : ones_in(nodes, nodes & to_east, nodes & to_south);
  }

  // The path of a query that follows a trail of edges between two of its nodes.
  Path path_along(Query query, Query nodes, const Trail& trail) const;

 private:
  void show(Point band, Probe& probe) const {
    for (int y = grid_.first_cell(band).y; y <= grid_.last_cell(band).y; ++y) {
      for (int x = grid_.first_cell(band).x; x <= grid_.last_cell(band).x; ++x) probe.expand({x, y});
    }
  }

  const BandGrid& grid_;
  NodeLayout layout_;
  int columns_;
  int rows_;
  // One block for the three planes, so that they share huge pages.
  Buffer<std::uint64_t> memory_;

 public:
  // The edge from each node to its neighbour.
  BitPlane east;
  BitPlane south;
  // The nodes that dead-end filling has left. It means nothing before that.
  BitPlane alive;
};

}  // namespace mazebench::inline algorithms
