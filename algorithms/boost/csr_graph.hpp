// The open cells of a grid as a Boost.Graph compressed sparse row graph with 32-bit indices.
#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>

#include "mazebench/algorithms/boost/visit_tree.hpp"

namespace mazebench::inline algorithms {

class CsrGraph {
 public:
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                   boost::no_property, Vertex, std::uint32_t>;

  enum class EdgeOrder : std::uint8_t { as_all_steps, reversed };

  // Throws InputError if the edges do not fit 32 bits.
  CsrGraph(const Grid& grid, Moves moves, EdgeOrder order = EdgeOrder::as_all_steps);

  const Graph& graph() const { return graph_; }
  std::size_t size() const { return points_.size(); }
  Vertex vertex(Point cell) const { return vertices_[static_cast<std::size_t>(cell.y) * width_ + cell.x]; }
  Point point(Vertex vertex) const { return points_[vertex]; }

  std::vector<Vertex> vertices(std::span<const Point> cells) const {
    std::vector<Vertex> all(cells.size());
    std::transform(cells.begin(), cells.end(), all.begin(), [&](Point cell) { return vertex(cell); });
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }

  Path find_path(VisitTree& tree, std::span<const Vertex> sources, auto search) const {
    return tree.find_path(sources, [&](Vertex v) { return point(v); }, search);
  }

 private:
  Graph build(const Grid& grid, Moves moves, EdgeOrder order);

  int width_;
  Buffer<Vertex> vertices_;
  std::vector<Point> points_;
  Graph graph_;
};

// The events that breadth-first and depth-first search have in common, on top of an empty visitor.
// Where is_goal(vertex) holds, the search ends.
template <class Base, class AnyProbe, class IsGoal>
struct TreeVisitor : Base {
  void tree_edge(auto edge, const auto& graph) const {
    tree.record(target(edge, graph), source(edge, graph));
  }
  void discover_vertex(Vertex vertex, const auto&) const {
    probe.expand(csr.point(vertex));
    if (is_goal(vertex)) throw GoalReached{vertex};
  }

  const CsrGraph& csr;
  VisitTree& tree;
  const IsGoal& is_goal;
  AnyProbe& probe;
};

}  // namespace mazebench::inline algorithms
