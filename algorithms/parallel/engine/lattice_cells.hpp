// Tells a probe of the cells that a lattice's nodes stand for. A node is a cell, a room, or a rectangle of
// merged lines.
//
// An observer is shown each cell. Otherwise they are counted by the word, which hardly changes the search's
// time.
#pragma once

#include "mazebench/algorithms/parallel/engine/lattice.hpp"

namespace mazebench::inline algorithms {

class LatticeCells {
 public:
  explicit LatticeCells(const Lattice& lattice);

  // Shows the observer a node, with the links of its edges to the east and the south.
  static void show(const Lattice& lattice, Point node, Probe& probe);

  // The same for each node of the row that filling has removed.
  void report_filled(int y, Probe& probe) const;

  // Of a node, with the link by which a step in this direction came to it.
  std::uint64_t entered(Point node, unsigned direction) const {
    const Point band = lattice_.layout().cell(node);
    return area(band) + (has_links() ? area(band - all_steps[direction]) : 0);
  }
  void show_entered(Point node, unsigned direction, Probe& probe) const;

 private:
  // The width of each column of nodes or of links. Row k has bit k of them all.
  using Widths = std::vector<std::vector<std::uint64_t>>;

  bool has_links() const { return lattice_.layout().pitch == 2; }
  std::uint64_t area(Point band) const {
    return std::uint64_t{1} * lattice_.grid().columns().lines_in(band.x) *
           lattice_.grid().rows().lines_in(band.y);
  }
  Widths widths_at(int offset) const;

  const Lattice& lattice_;
  Widths node_widths_;
  Widths link_widths_;
};

}  // namespace mazebench::inline algorithms
