#include "mazebench/algorithms/boost/csr_graph.hpp"

#include <boost/iterator/iterator_facade.hpp>

#include <limits>

namespace mazebench::inline algorithms {
namespace {

using Edge = std::pair<Vertex, Vertex>;

// Yields the edges in order of their source, so that the graph is built without a list of them.
class EdgeIterator
    : public boost::iterator_facade<EdgeIterator, Edge, boost::single_pass_traversal_tag, Edge> {
 public:
  EdgeIterator(const CsrGraph& csr, const Grid& grid, Moves moves, std::span<const Point> steps,
               std::size_t source)
      : csr_(&csr), grid_(&grid), moves_(moves), steps_(steps), source_(static_cast<Vertex>(source)) {
    skip_walls();
  }

  Edge dereference() const { return {source_, csr_->vertex(csr_->point(source_) + steps_[direction_])}; }
  bool equal(const EdgeIterator& other) const { return source_ == other.source_; }
  void increment() {
    ++direction_;
    skip_walls();
  }

 private:
  void skip_walls() {
    for (; source_ < csr_->size(); ++source_, direction_ = 0) {
      for (; direction_ < steps_.size(); ++direction_) {
        if (grid_->can_step(csr_->point(source_), steps_[direction_], moves_)) return;
      }
    }
  }

  const CsrGraph* csr_;
  const Grid* grid_;
  Moves moves_;
  std::span<const Point> steps_;
  Vertex source_;
  unsigned direction_ = 0;
};

}  // namespace

CsrGraph::CsrGraph(const Grid& grid, Moves moves, EdgeOrder order)
    : width_(grid.width()), vertices_(grid.cells()), graph_(build(grid, moves, order)) {}

CsrGraph::Graph CsrGraph::build(const Grid& grid, Moves moves, EdgeOrder order) {
  points_.reserve(grid.open_cells());
  std::size_t edges = 0;
  std::size_t cell = 0;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x, ++cell) {
      if (!grid.is_open({x, y})) continue;
      vertices_[cell] = static_cast<Vertex>(points_.size());
      points_.push_back({x, y});
      for (const Point step : steps_of(moves)) edges += grid.can_step({x, y}, step, moves) ? 1 : 0;
    }
  }
  if (edges > std::numeric_limits<std::uint32_t>::max())
    throw InputError("the grid has too many edges for a 32-bit graph");
  std::vector<Point> steps(steps_of(moves).begin(), steps_of(moves).end());
  if (order == EdgeOrder::reversed) std::reverse(steps.begin(), steps.end());
  return {boost::edges_are_sorted, EdgeIterator(*this, grid, moves, steps, 0),
          EdgeIterator(*this, grid, moves, steps, size()), static_cast<Vertex>(size()),
          static_cast<std::uint32_t>(edges)};
}

}  // namespace mazebench::inline algorithms
