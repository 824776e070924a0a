#include "mazebench/algorithms/parallel/engine/skeleton.hpp"

#include <cassert>
#include <cstring>

namespace mazebench::inline algorithms {

Skeleton::Skeleton(Lattice lattice, const std::vector<Point>& flaws)
    : lattice_(std::move(lattice)), patches_(lattice_, flaws), corridors_(lattice_) {}

template <class AnyProbe>
std::unique_ptr<Skeleton> Skeleton::of(const BandGrid& grid, NodeLayout layout,
                                       const std::vector<Point>& flaws, Query first_query, AnyProbe& probe) {
  std::unique_ptr<Skeleton> made(new Skeleton(Lattice::of(grid, layout, probe), flaws));
  Lattice& lattice = made->lattice_;
  const bool worth_threads = lattice.worth_threads();
  std::vector<Point> pins = lattice.nodes_at(first_query);
  pins.insert(pins.end(), made->patches_.rooms().begin(), made->patches_.rooms().end());
  const PinnedRows pinned(lattice, pins);
  // Cutting out a patch and sorting its cells misses the cache for each room round it.
  constexpr std::size_t work_per_pin = 10;
  probe.add_work(work_per_pin * pins.size());
  for_each_task("contract", 2, worth_threads, probe, [&](std::size_t task, auto& own) {
    if (task == 0) fill_dead_ends(lattice, pinned, own);
    if (task == 1) made->corridors_.touch_first_page();
  });
  if (!made->corridors_.find_junctions(lattice, pinned, probe)) return nullptr;

  const std::size_t patch_cells = made->patches_.cells().size();
  made->graph_ = JunctionGraph(made->corridors_.count() + patch_cells);
  constexpr int piece_rows = 16;
  constexpr std::size_t piece_cells = 256;
  std::optional<LatticeCells> cells;
  if (AnyProbe::counts) cells.emplace(lattice);
  for_each_piece("contract", lattice.rows(), piece_rows, worth_threads, probe,
                 [&](int begin, int end, auto& own) { made->measure_corridors(begin, end, cells, own); });
  for_each_piece("contract", patch_cells, piece_cells, worth_threads, probe,
                 [&](std::size_t begin, std::size_t end, auto& own) {
                   made->join_patches(begin, end);
                   own.add_work(end - begin);
                 });
  made->graph_.peel(probe);
  return made;
}

// Measures every corridor that leaves a junction in these rows, unless it is known from its other end.
template <class AnyProbe>
void Skeleton::measure_corridors(int first_row, int end_row, const std::optional<LatticeCells>& cells,
                                 AnyProbe& probe) {
  Vertex next = corridors_.first_in_row(first_row);
  Exits untried = 0;
  const auto start = [&](Walk& walk) {
    while (untried != 0 || next < corridors_.first_in_row(end_row)) {
      if (untried == 0) {
        untried = corridors_.junction(next++).exits;
        continue;
      }
      const unsigned direction = std::countr_zero(untried) / 8;
      untried &= untried - 1;
      const Exit exit = Exit::of(next - 1, direction);
      walk = {corridors_.position(corridors_.junction(exit.vertex()).node), direction, exit.number};
      if (!graph_.is_joined(exit)) return true;
    }
    return false;
  };
  const int pitch = lattice_.layout().pitch;
  std::uint64_t steps = 0;
  const auto finish = [&](const Walk& walk, bool at_junction) {
    steps += walk.steps;
    if (!at_junction) return;
    const Vertex junction = corridors_.junction_at(corridors_.node(walk.position));
    graph_.join({static_cast<std::uint32_t>(walk.job)}, Exit::of(junction, opposite(walk.direction)),
                pitch * walk.steps);
  };
  const Probe* const counting = pointer_to(probe);
  if (counting == nullptr || (counting->observer == nullptr && !lattice_.grid().merges_any())) {
    corridors_.walk<0>(start, [](std::size_t, std::size_t, unsigned) {}, finish);
    probe.count("expanded", pitch * steps);
  } else if constexpr (AnyProbe::counts) {
    std::uint64_t entered = 0;
    const auto step = [&, &of = cells.value()](std::size_t, std::size_t position, unsigned direction) {
      const Point node = corridors_.node(position);
      probe.observer != nullptr ? of.show_entered(node, direction, probe)
                                : void(entered += of.entered(node, direction));
    };
    corridors_.walk<0>(start, step, finish);
    probe.count("expanded", entered);
  }
  probe.add_work(steps);
}

void Skeleton::join_patches(std::size_t first, std::size_t end) {
  for (std::size_t place = first; place < end; ++place) {
    const auto vertex = static_cast<Vertex>(corridors_.count() + place);
    for (unsigned direction = 0; direction < 4; ++direction) {
      const Point next = patches_.cells()[place] + all_steps[direction];
      // Every open neighbour of a patch is another cell of one, or a pinned room.
      if (lattice_.grid().is_open(next) && !graph_.is_joined(Exit::of(vertex, direction)))
        graph_.join(Exit::of(vertex, direction), Exit::of(vertex_at(next).value(), opposite(direction)), 1);
    }
  }
}

std::optional<Skeleton::Vertex> Skeleton::vertex_at(Point cell) const {
  const NodeLayout layout = lattice_.layout();
  if (layout.has_node_at(cell))
    return corridors_.is_junction(layout.node(cell))
               ? std::optional(corridors_.junction_at(layout.node(cell)))
               : std::nullopt;
  const std::optional<std::size_t> place = patches_.place_of(cell);
  return place ? std::optional(static_cast<Vertex>(corridors_.count() + *place)) : std::nullopt;
}

// The surroundings are a tree, so a walk with one hand on the wall sees all of it, and needs no marks.
template <class AnyProbe>
Skeleton::Surroundings Skeleton::explore(Point origin, Point target, AnyProbe& probe) const {
  if (const std::optional<Vertex> vertex = vertex_at(origin))
    return {{{*vertex, 0}}, {Trail{}}, std::nullopt};
  const BandGrid& grid = lattice_.grid();
  const NodeLayout layout = lattice_.layout();
  const auto exits_of = [&](Point cell) {
    unsigned exits = 0;
    for (unsigned d = 0; d < 4; ++d) exits |= unsigned{grid.is_open(cell + all_steps[d])} << d;
    return static_cast<std::uint8_t>(exits);
  };
  Surroundings found;
  Trail trail;
  std::vector<std::uint8_t> untried{exits_of(origin)};  // for the origin, and after each step of the trail
  // In a tree no cell is entered twice. A landmark that moves on at each power of two shows a ring (Brent).
  Point landmark = origin;
  std::size_t entered = 0;
  for (Point cell = origin; untried.back() != 0 || !trail.empty();) {
    if (untried.back() == 0) {
      cell = cell - all_steps[trail.back()];
      trail.pop_back();
      untried.pop_back();
      continue;
    }
    const int direction = std::countr_zero(untried.back());
    untried.back() &= untried.back() - 1;
    trail.push_back(static_cast<std::uint8_t>(direction));
    cell = cell + all_steps[direction];
    if (cell == target) found.to_target = trail;
    // A patch lies behind pinned rooms, so only a junction can come up here.
    if (layout.has_node_at(cell) && corridors_.is_junction(layout.node(cell))) {
      found.vertices.push_back(
          {corridors_.junction_at(layout.node(cell)), static_cast<std::uint32_t>(trail.size())});
      found.trails.push_back(trail);
      untried.push_back(0);
      continue;
    }
    if (cell == landmark) return {{}, {}, std::nullopt, true};
    if (std::has_single_bit(++entered)) landmark = cell;
    untried.push_back(exits_of(cell) & ~(1U << opposite(direction)));
  }
  assert(found.vertices.size() <= 2);
  probe.add_work(entered);
  return found;
}

// There is at most one way unless it has to pass along a link of the core.
bool Skeleton::may_have_two_ways(const Surroundings& from, const Surroundings& to) const {
  const auto is_on_a_loop = [&](const Surroundings& end) {
    return end.vertices.size() == 2 && graph_.is_in_core(end.vertices[0].vertex) &&
           graph_.is_in_core(end.vertices[1].vertex);
  };
  if (is_on_a_loop(from) || is_on_a_loop(to)) return true;
  if (from.vertices.empty() || to.vertices.empty()) return false;
  const Vertex top = graph_.top_of(from.vertices[0].vertex);
  return graph_.is_in_core(top) && top != graph_.top_of(to.vertices[0].vertex);
}

std::span<std::uint8_t> Skeleton::room_for(std::size_t steps) {
  if (trail_.size() < steps) trail_ = Buffer<std::uint8_t>(steps + trail_.size());
  return {trail_.data(), steps};
}

// Each corridor's place among the steps is known, so they are independent.
template <int Pitch, class AnyProbe>
void Skeleton::write_corridors(std::span<const Exit> exits, std::uint8_t* steps, AnyProbe& probe) const {
  // A piece is enough corridors to keep a walker's turns full, unless they are long.
  constexpr std::size_t piece_exits = 64;
  constexpr std::size_t piece_steps = 1 << 15;
  std::vector<std::size_t> steps_before{0};
  steps_before.reserve(exits.size() + 1);
  std::vector<std::size_t> firsts{0};
  for (const Exit exit : exits) {
    steps_before.push_back(steps_before.back() + graph_.link(exit).steps);
    const std::size_t next = steps_before.size() - 1;
    if (next == exits.size() || next - firsts.back() == piece_exits ||
        steps_before.back() - steps_before[firsts.back()] >= piece_steps)
      firsts.push_back(next);
  }
  probe.add_work(exits.size());
  const auto write_piece = [&](std::size_t piece, auto& own) {
    std::size_t next = firsts[piece];
    const std::size_t end = firsts[piece + 1];
    own.add_work((steps_before[end] - steps_before[next]) / Pitch);
    const auto start = [&](Walk& walk) {
      for (; next < end && graph_.link(exits[next]).steps == 1; ++next)
        steps[steps_before[next]] = exits[next].direction();
      if (next == end) return false;
      const Exit exit = exits[next];
      walk = {corridors_.position(corridors_.junction(exit.vertex()).node), exit.direction(),
              steps_before[next++]};
      return true;
    };
    const auto step = [steps](std::size_t place, std::size_t, unsigned direction) {
      std::memset(steps + place, static_cast<int>(direction), Pitch);
    };
    corridors_.walk<Pitch>(start, step, [](const Walk&, bool) {});
  };
  for_each_task("write", firsts.size() - 1, is_worth_threads(steps_before.back() / Pitch), probe,
                write_piece);
}

template <class AnyProbe>
Skeleton::Answer Skeleton::search(Query query, Loops loops, AnyProbe& probe) {
  const auto answer_with = [&](const Trail& trail) {
    const std::span<std::uint8_t> steps = room_for(trail.size());
    std::copy(trail.begin(), trail.end(), steps.begin());
    return Answer{true, steps};
  };
  if (query.start == query.goal) return answer_with({});
  const Surroundings from = explore(query.start, query.goal, probe);
  // Another way than the direct one would have to leave by one vertex and come back by the other.
  if (from.to_target && from.vertices.size() < 2) return answer_with(*from.to_target);
  const Surroundings to = explore(query.goal, query.start, probe);
  if (from.is_ring || to.is_ring || (loops == Loops::refused && may_have_two_ways(from, to))) return {false};

  const std::optional<RouteSearch::Route> route = routes_.shortest(from.vertices, to.vertices, probe);
  if (from.to_target && (!route || from.to_target->size() <= route->steps))
    return answer_with(*from.to_target);
  if (!route) return {};

  const std::span<std::uint8_t> steps = room_for(route->steps);
  const Trail& head = from.trails[route->start];
  const Trail& tail = to.trails[route->goal];
  std::copy(head.begin(), head.end(), steps.begin());
  std::transform(tail.begin(), tail.end(), steps.rbegin(), opposite);
  lattice_.layout().pitch == 2 ? write_corridors<2>(route->exits, steps.data() + head.size(), probe)
                               : write_corridors<1>(route->exits, steps.data() + head.size(), probe);
  return {true, steps};
}

template std::unique_ptr<Skeleton> Skeleton::of(const BandGrid&, NodeLayout, const std::vector<Point>&, Query,
                                                NoProbe&);
template std::unique_ptr<Skeleton> Skeleton::of(const BandGrid&, NodeLayout, const std::vector<Point>&, Query,
                                                Probe&);
template Skeleton::Answer Skeleton::search(Query, Loops, NoProbe&);
template Skeleton::Answer Skeleton::search(Query, Loops, Probe&);

}  // namespace mazebench::inline algorithms
