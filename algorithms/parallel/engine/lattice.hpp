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
  // For the passes over all its rows.
  bool worth_threads() const {
    constexpr std::size_t nodes_in_a_step = 16;
    return is_worth_threads(nodes() / nodes_in_a_step);
  }

  // The cell's own node, or the open rooms that it links.
  std::vector<Point> nodes_at(Point cell) const;
  // Those of both ends.
  std::vector<Point> nodes_at(Query query) const;

  // The path of a query that follows a trail of edges between two of its nodes.
  Path path_along(Query query, Query nodes, const Trail& trail) const;

 private:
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
