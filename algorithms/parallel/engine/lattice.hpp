// A grid under moves 4 as a graph of nodes and the edges between them, one bit an edge.
//
// In most mazes every second cell of every second row is a wall: a pillar. A cell beside a pillar can only
// link two rooms, so the rooms alone are the nodes, a quarter of the cells. In any other grid each cell
// is a node.
#pragma once

#include "mazebench/algorithms/parallel/engine/bit_plane.hpp"
#include "mazebench/algorithms/support/trail.hpp"

namespace mazebench {

// Where the nodes are among the cells.
struct NodeLayout {
  Point origin;
  int pitch = 1;

  // Reads half the grid's rows if it has pillars, and a few words if not.
  static NodeLayout of(const Grid& grid);

  Point cell(Point node) const { return origin + node * pitch; }
};

class Lattice {
 public:
  // Without edges.
  Lattice(const Grid& grid, NodeLayout layout);
  static Lattice of(const Grid& grid, NodeLayout layout);

  const Grid& grid() const { return grid_; }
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

  // Tells the probe of a node's cell, and of the links that lead east and south from it.
  void report(Point node, auto& probe) const {
    const Point cell = layout_.cell(node);
    probe.expand(cell);
    for (const Point step : {Point{1, 0}, Point{0, 1}}) {
      if (layout_.pitch == 2 && grid_.is_open(cell + step)) probe.expand(cell + step);
    }
  }

  // A path with room for so many edges between two of the query's nodes, and with both of its ends in place.
  // Also returns the place of the first node's cell.
  std::pair<Path, std::size_t> frame_path(Query query, Query nodes, std::size_t edges) const;
  Path path_along(Query query, Query nodes, const Trail& trail) const;

 private:
  const Grid& grid_;
  NodeLayout layout_;
  int columns_;
  int rows_;

 public:
  // The edge from each node to its neighbour.
  BitPlane east;
  BitPlane south;
};

}  // namespace mazebench
