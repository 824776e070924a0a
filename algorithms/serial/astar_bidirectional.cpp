// Returns a shortest path under any moves. Two A* searches, one from each end; the one with fewer open cells
// goes next. Their first meeting is seldom the best, so they go on, but leave out each cell that the other
// has closed or that cannot beat the best path so far. It gains over astar where one end lies in a trap.
//
// W. Pijls and H. Post, "Yet another bidirectional algorithm for shortest paths", Econometric Institute
// report EI 2009-10.
#include "mazebench/algorithms/support/best_first.hpp"

namespace mazebench::solvers {
namespace {

class BidirectionalAstar {
 public:
  explicit BidirectionalAstar(const Setup& setup)
      : grid_(setup.grid),
        moves_(setup.moves),
        steps_{diagonal_cost(moves_)},
        sides_{Side(grid_), Side(grid_)} {}

  template <class AnyProbe>
  Path search(Query query, AnyProbe& probe) {
    SearchCounts<AnyProbe> counts;
    Extents<AnyProbe> extents;
    begin(sides_[0], query.start, query.goal);
    begin(sides_[1], query.goal, query.start);
    counts.pushes += 2;
    best_ = query.start == query.goal ? 0 : no_path;
    meeting_ = query.start;
    while (sides_[0].waiting > 0 && sides_[1].waiting > 0) {
      const bool is_backward = sides_[1].waiting < sides_[0].waiting;
      Side& own = sides_[is_backward ? 1 : 0];
      const Side& other = sides_[is_backward ? 0 : 1];
      const auto [priority, cell] = own.open.pop([](OpenCell) { return false; });
      counts.pops += 1;
      --own.waiting;
      if (priority >= best_) break;
      own.least_priority = priority;
      if (own.table.close(cell) || other.table.is_closed(cell)) continue;
      // The other side has no way to here that is shorter than its least priority allows.
      const Cost cost = own.table.cost(cell);
      if (cost + other.least_priority >= best_ + estimate(cell, other)) continue;
      probe.expand(cell);
      expand(cell, own, other, counts);
      extents.note(own.waiting + other.waiting, UnitSteps::most_steps(cost));
    }
    counts.report(probe);
    extents.report(probe, !rules_of(moves_).is_euclidean);
    return best_ == no_path ? Path{} : joined_path();
  }

 private:
  static constexpr Cost no_path = ~Cost{0} - (Cost{1} << 56);  // an estimate can still be added

  struct Side {
    explicit Side(const Grid& grid) : table(grid) {}

    CostTable table;
    BucketQueue open;
    std::size_t waiting = 0;
    Point target;
    Cost least_priority = 0;
  };

  Cost estimate(Point cell, const Side& side) const {
    return open_ground_cost(side.target - cell, steps_.diagonal);
  }

  void begin(Side& side, Point source, Point target) const {
    side.target = target;
    side.table.begin_search(source);
    side.least_priority = estimate(source, side);
    side.open.reset({side.least_priority, source});
    side.waiting = 1;
  }

  void expand(Point cell, Side& own, const Side& other, auto& counts) {
    const Cost cost = own.table.cost(cell);
    for (unsigned legal = legal_directions(grid_, moves_, cell); legal != 0; legal &= legal - 1) {
      const int direction = std::countr_zero(legal);
      const Point next = cell + all_steps[direction];
      const Cost next_cost = steps_.after_step(cost, cell, direction);
      counts.generated += 1;
      if (own.table.is_closed(next) || other.table.is_closed(next) ||
          !own.table.improve(next, next_cost, cell))
        continue;
      own.open.push({next_cost + estimate(next, own), next});
      ++own.waiting;
      counts.pushes += 1;
      if (other.table.is_reached(next) && next_cost + other.table.cost(next) < best_) {
        best_ = next_cost + other.table.cost(next);
        meeting_ = next;
      }
    }
  }

  Path joined_path() const {
    Path path = sides_[0].table.path_to(meeting_, UnitSteps::most_steps(best_));
    const Path rest =
        sides_[1].table.path_to(meeting_, UnitSteps::most_steps(sides_[1].table.cost(meeting_)));
    path.insert(path.end(), rest.rbegin() + 1, rest.rend());
    return path;
  }

  const Grid& grid_;
  Moves moves_;
  UnitSteps steps_;
  std::array<Side, 2> sides_;
  Cost best_ = no_path;
  Point meeting_;
};

}  // namespace

SolverInfo astar_bidirectional() {
  return {.name = "astar-bidirectional",
          .summary = "A* from both ends",
          .prepare = prepare<BidirectionalAstar>,
          .shortest = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .expands = "cells"};
}

}  // namespace mazebench::solvers
