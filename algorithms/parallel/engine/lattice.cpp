#include "mazebench/algorithms/parallel/engine/lattice.hpp"

#include "mazebench/algorithms/parallel/engine/kernels.hpp"

namespace mazebench::inline algorithms {

Lattice::Lattice(const BandGrid& grid, NodeLayout layout)
    : grid_(grid),
      layout_(layout),
      columns_((grid.width() - layout.origin.x + layout.pitch - 1) / layout.pitch),
      rows_((grid.height() - layout.origin.y + layout.pitch - 1) / layout.pitch),
      memory_(3 * BitPlane::words_for(columns_, rows_)),
      east(columns_, &memory_[0]),
      south(columns_, &memory_[memory_.size() / 3]),
      alive(columns_, &memory_[memory_.size() / 3 * 2]) {}

template <class AnyProbe>
Lattice Lattice::of(const BandGrid& grid, NodeLayout layout, AnyProbe& probe) {
  Lattice lattice(grid, layout);
  for_each_piece("scan", lattice.rows(), 32, lattice.worth_threads(), probe,
                 [&](int begin, int end, auto& own) {
                   find_edges(lattice, begin, end);
                   own.add_work((end - begin) * grid.words_per_row() / BitPlane::vector_words);
                 });
  return lattice;
}

template Lattice Lattice::of(const BandGrid&, NodeLayout, NoProbe&);
template Lattice Lattice::of(const BandGrid&, NodeLayout, Probe&);

Lattice Lattice::prepared(const BandGrid& grid, NodeLayout layout, Probe* probe) {
  return with_probe(probe, [&](auto& any) { return of(grid, layout, any); });
}

std::vector<Point> Lattice::nodes_at(Point cell) const {
  if (layout_.has_node_at(cell)) return {layout_.node(cell)};
  std::vector<Point> nodes;
  for (const Point step : steps_of(Moves::four)) {
    if (layout_.has_node_at(cell + step) && grid_.is_open(cell + step))
      nodes.push_back(layout_.node(cell + step));
  }
  return nodes;
}

std::vector<Point> Lattice::nodes_at(Query query) const {
  std::vector<Point> nodes = nodes_at(query.start);
  for (const Point node : nodes_at(query.goal)) nodes.push_back(node);
  return nodes;
}

Path Lattice::path_along(Query query, Query nodes, const Trail& trail) const {
  Point cell = layout_.cell(nodes.start);
  const bool starts_on_link = cell != query.start;
  const bool ends_on_link = layout_.cell(nodes.goal) != query.goal;
  Path path = reserve_path(std::size_t{starts_on_link} + trail.size() * layout_.pitch + 1 +
                           std::size_t{ends_on_link});
  if (starts_on_link) path.push_back(query.start);
  path.push_back(cell);
  for (const std::uint8_t direction : trail) {
    for (int i = 0; i < layout_.pitch; ++i) path.push_back(cell = cell + all_steps[direction]);
  }
  if (ends_on_link) path.push_back(query.goal);
  return path;
}

}  // namespace mazebench::inline algorithms
