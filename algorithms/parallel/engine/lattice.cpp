#include "mazebench/algorithms/parallel/engine/lattice.hpp"

#include "mazebench/algorithms/parallel/engine/kernels.hpp"
#include "mazebench/algorithms/parallel/engine/tasks.hpp"

namespace mazebench {
namespace {

bool has_pillars_at(const Grid& grid, Point first) {
  const std::uint64_t pillars = std::uint64_t{0x5555'5555'5555'5555} << first.x;
  for (int y = first.y; y < grid.height(); y += 2) {
    std::uint64_t open = 0;
    for (int word = 0; word < grid.words_per_row(); ++word) open |= grid.row(y)[word];
    if ((open & pillars) != 0) return false;
  }
  return true;
}

// Faulting in a long path's pages takes longer than finding it, and threads can share that.
void fault_in(Path& path) {
  constexpr std::size_t piece = (2 << 20) / sizeof(Point);
  NoProbe none;
  if (path.capacity() <= piece) return;
  for_each_piece(path.capacity(), piece, true, none, [&](std::size_t begin, std::size_t end, auto&) {
    touch_pages(path.data() + begin, (end - begin) * sizeof(Point));
  });
}

}  // namespace

NodeLayout NodeLayout::of(const Grid& grid) {
  if (grid.width() < 2 || grid.height() < 2) return {};
  for (const Point pillar : {Point{0, 0}, Point{1, 1}, Point{1, 0}, Point{0, 1}}) {
    if (has_pillars_at(grid, pillar)) return {Point{1, 1} - pillar, 2};
  }
  return {};
}

Lattice::Lattice(const Grid& grid, NodeLayout layout)
    : grid_(grid),
      layout_(layout),
      columns_((grid.width() - layout.origin.x + layout.pitch - 1) / layout.pitch),
      rows_((grid.height() - layout.origin.y + layout.pitch - 1) / layout.pitch),
      east(columns_, rows_),
      south(columns_, rows_) {}

Lattice Lattice::of(const Grid& grid, NodeLayout layout) {
  Lattice lattice(grid, layout);
  NoProbe none;
  for_each_piece(lattice.rows(), 64, lattice.worth_threads(), none, [&](int begin, int end, auto&) { find_edges(lattice, begin, end); });
  return lattice;
}

std::vector<Point> Lattice::nodes_at(Point cell) const {
  std::vector<Point> nodes;
  const auto add = [&](Point room) {
    const Point offset = room - layout_.origin;
    const Point node{offset.x / layout_.pitch, offset.y / layout_.pitch};
    if (layout_.cell(node) == room && grid_.is_open(room)) nodes.push_back(node);
  };
  add(cell);
  if (nodes.empty()) {
    for (const Point step : steps_of(Moves::four)) add(cell + step);
  }
  return nodes;
}

std::vector<Point> Lattice::nodes_at(Query query) const {
  std::vector<Point> nodes = nodes_at(query.start);
  for (const Point node : nodes_at(query.goal)) nodes.push_back(node);
  return nodes;
}

std::pair<Path, std::size_t> Lattice::frame_path(Query query, Query nodes, std::size_t edges) const {
  const std::size_t lead = layout_.cell(nodes.start) != query.start ? 1 : 0;
  const std::size_t tail = layout_.cell(nodes.goal) != query.goal ? 1 : 0;
  const std::size_t cells = lead + edges * layout_.pitch + 1 + tail;
  Path path = reserve_path(cells);
  fault_in(path);
  path.resize(cells);
  path.front() = query.start;
  path[lead] = layout_.cell(nodes.start);
  path.back() = query.goal;
  return {std::move(path), lead};
}

Path Lattice::path_along(Query query, Query nodes, const Trail& trail) const {
  auto [path, at] = frame_path(query, nodes, trail.size());
  Point cell = path[at];
  for (const std::uint8_t direction : trail) {
    for (int i = 0; i < layout_.pitch; ++i) path[++at] = cell = cell + all_steps[direction];
  }
  return std::move(path);
}

}  // namespace mazebench
