// Returns a shortest path under octile moves, by jump point search.
//
// Of all equal paths it follows only those that go diagonally first. These turn only where a wall beside them
// has just ended, so A* need stop at no other cell. Straight runs are scanned a word at a time
// (support/jump_planes.hpp), and cells on a diagonal never enter the queue: what their scans find is credited
// to the jump point before them. It gains most on open maps, and least among scattered walls or in narrow
// corridors, where nearly every cell is a turn.
//
// D. Harabor and A. Grastien, "Online graph pruning for pathfinding on grid maps", AAAI 2011, and "Improving
// jump point search", ICAPS 2014.
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/cost_table.hpp"
#include "mazebench/algorithms/support/jump_planes.hpp"
#include "mazebench/algorithms/support/loose_queue.hpp"
#include "mazebench/algorithms/support/search_counts.hpp"

namespace mazebench::solvers {
namespace {

constexpr Cost no_path = ~Cost{0};
// A diagonal may first wait after this share of the distance between the ends, and then as its length
// doubles.
constexpr int first_look_divisor = 4;

template <class AnyProbe>
struct Counts : SearchCounts<AnyProbe> {
  void report(AnyProbe& probe) const {
    SearchCounts<AnyProbe>::report(probe);
    probe.count("scanned", scanned.value());
  }

  typename SearchCounts<AnyProbe>::Sum scanned;  // cells, along rows, columns and diagonals
};

class JumpPointSearch {
 public:
  explicit JumpPointSearch(const Setup& setup)
      : planes_(JumpPlane::of(setup.grid, memory_)), table_(setup.grid) {}

  template <class AnyProbe>
  Path search(Query query, AnyProbe& probe) {
    Counts<AnyProbe> counts;
    probe.expand(query.start);
    if (query.start == query.goal) {
      counts.report(probe);
      return {query.start};
    }
    goal_ = query.goal;
    goal_cost_ = no_path;
    first_look_ = manhattan(goal_ - query.start) / first_look_divisor + 1;
    // As a stop, the goal needs no test in each scan.
    std::array<bool, 4> was_stop{};
    for (unsigned i = 0; i < 4; ++i) was_stop[i] = planes_[i].set_stop(planes_[i].place(goal_), true);

    table_.begin_search(query.start);
    open_.reset(priority({0, query.start, 0}));
    for (std::uint8_t heading = 0; heading < 4; ++heading) {
      scan(query.start, 0, heading, planes_[heading].place(query.start), query.start, counts);
      go_diagonally({0, query.start, heading, static_cast<std::uint8_t>((heading + 1) % 4)}, counts);
    }
    for (Node node; next_to_expand(node, counts);) {
      if (node.diagonal_steps > 0) {
        go_diagonally(node, counts);
        continue;
      }
      probe.expand(node.cell);
      if constexpr (AnyProbe::counts) counts.reexpanded += table_.close(node.cell) ? 1 : 0;
      expand(node, counts);
    }
    counts.report(probe);

    for (unsigned i = 0; i < 4; ++i) planes_[i].set_stop(planes_[i].place(goal_), was_stop[i]);
    return goal_cost_ == no_path ? Path{} : table_.path_to(goal_, goal_cost_ / straight_cost);
  }

 private:
  using Place = JumpPlane::Place;

  struct Node {
    Cost cost;
    Point cell;
    std::uint8_t heading;  // in which the scan came to it
    // For a diagonal: its other heading, and how far it has come from its jump point.
    std::uint8_t side = 0;
    int diagonal_steps = 0;
  };

  Cost priority(const Node& node) const {
    return node.cost + open_ground_cost(goal_ - node.cell, octile_diagonal_cost);
  }
  bool can_improve(const Node& node) const { return goal_cost_ == no_path || priority(node) < goal_cost_; }

  bool next_to_expand(Node& node, auto& counts) {
    // A lone successor skips the queue. If that is too early, a cheaper way expands it again.
    const std::size_t count = std::exchange(successor_count_, 0);
    if (count == 1 && can_improve(node = successors_[0])) return true;
    for (const Node& successor : std::span(successors_).first(count))
      open_.push(priority(successor), successor);
    counts.pushes += count;
    while (open_.pop_below(goal_cost_, node)) {
      counts.pops += 1;
      if ((node.diagonal_steps > 0 || node.cost == table_.cost(node.cell)) && can_improve(node)) return true;
    }
    return false;
  }

  // Goes on straight, and turns to each side on which a wall has just ended.
  void expand(const Node& node, auto& counts) {
    const JumpPlane& plane = planes_[node.heading];
    const Place place = plane.place(node.cell);
    scan(node.cell, node.cost, node.heading, place, node.cell, counts);
    for (const int turn : {1, 3}) {
      const auto side = static_cast<std::uint8_t>((node.heading + turn) % 4);
      if (!plane.follows_wall(place + plane.offset(all_steps[side]))) continue;
      scan(node.cell, node.cost, side, planes_[side].place(node.cell), node.cell, counts);
      go_diagonally({node.cost, node.cell, node.heading, side}, counts);
    }
  }

  // A diagonal that leads away from the goal waits in the queue now and then, so near ends do not scan the
  // grid.
  void go_diagonally(const Node& from, auto& counts) {
    const std::uint8_t one = from.heading;
    const std::uint8_t other = from.side;
    const Point step = all_steps[one] + all_steps[other];
    const Point origin = from.cell - step * from.diagonal_steps;
    const JumpPlane& first = planes_[one];
    const JumpPlane& second = planes_[other];
    const Place first_step = first.offset(step);
    const Place second_step = second.offset(step);
    Place in_first = first.place(from.cell);
    Place in_second = second.place(from.cell);
    Cost cost = from.cost;
    int steps = from.diagonal_steps;
    int next_look = 2 * steps + first_look_;
    // One branch for the three tests is mispredicted less often than three.
    for (Point cell = from.cell; (int{first.is_open(in_first + 1)} & int{second.is_open(in_second + 1)} &
                                  int{first.is_open(in_first + first_step)}) != 0;) {
      cell = cell + step;
      counts.scanned += 1;
      cost += octile_diagonal_cost;
      in_first += first_step;
      in_second += second_step;
      if (cell == goal_) return reach({cost, cell, one}, origin, counts);
      scan(cell, cost, one, in_first, origin, counts);
      scan(cell, cost, other, in_second, origin, counts);
      if (++steps < next_look) continue;
      const Node waiting{cost, cell, one, other, steps};
      if (priority(waiting) > priority(from)) {
        counts.pushes += 1;
        return open_.push(priority(waiting), waiting);
      }
      next_look += first_look_;
    }
  }

  [[gnu::always_inline]] void scan(Point from, Cost cost, std::uint8_t heading, Place place, Point parent,
                                   auto& counts) {
    const int steps = planes_[heading].steps_to_stop(place);
    counts.scanned += steps;
    if (planes_[heading].is_open(place + steps))
      reach({cost + steps * straight_cost, from + all_steps[heading] * steps, heading}, parent, counts);
  }

  [[gnu::always_inline]] void reach(const Node& node, Point parent, auto& counts) {
    counts.generated += 1;
    if (!table_.improve(node.cell, node.cost, parent)) return;
    if (node.cell == goal_) {
      goal_cost_ = node.cost;
    } else {
      if (successor_count_ == successors_.size()) successors_.resize(2 * successor_count_ + 8);
      successors_[successor_count_++] = node;
    }
  }

  Buffer<std::uint64_t> memory_;
  std::array<JumpPlane, 4> planes_;
  CostTable table_;
  LooseQueue<Node, 30> open_;  // a bucket is a little less than a straight step
  std::vector<Node> successors_;
  std::size_t successor_count_ = 0;
  Point goal_;
  int first_look_ = 0;
  Cost goal_cost_ = no_path;
};

}  // namespace

SolverInfo jps() {
  return {.name = "jps",
          .summary = "jump point search, a word at a time",
          .prepare = prepare<JumpPointSearch>,
          .shortest = true,
          .moves = {Moves::octile},
          .expands = "jump points"};
}

}  // namespace mazebench::solvers
