// Returns a shortest path under octile moves. Jump point search (Harabor and Grastien): of all equal paths
// it follows only those that go diagonally first, and these turn only where a wall ends. Straight runs are
// scanned 64 cells at a time, and cells on a diagonal never enter the queue. It gains most on open maps,
// and least among scattered walls or in narrow corridors, where nearly every cell is a turn.
#include <bit>

#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/queues.hpp"

namespace mazebench::solvers {
namespace {

// For one straight direction, the cells at which a run must stop: walls, and cells beside which a wall has
// just ended. The grid is turned so that the direction is along a row.
template <int Sign>
class Stops {
 public:
  explicit Stops(const Grid& grid) : stride_(grid.words_per_row() + 2), words_(stride_ * grid.height()) {
    for (int y = 0; y < grid.height(); ++y) {
      std::uint64_t* stops = &words_[y * stride_ + 1];
      stops[-1] = stops[grid.words_per_row()] = ~std::uint64_t{0};
      for (int word = 0; word < grid.words_per_row(); ++word) {
        stops[word] =
            ~grid.row(y)[word] | wall_ends(grid.row(y - 1) + word) | wall_ends(grid.row(y + 1) + word);
      }
    }
  }

  // The number of steps from column x of row y to the next stop.
  int distance(int x, int y) const {
    const int first = x + Sign;
    const std::uint64_t* word = &words_[y * stride_ + 1] + (first >> 6);
    const int skipped = Sign > 0 ? first & 63 : ~first & 63;
    if (const std::uint64_t ahead = Sign > 0 ? *word >> skipped : *word << skipped; ahead != 0)
      return 1 + before_stop(ahead);
    int steps = 65 - skipped;
    for (word += Sign; *word == 0; word += Sign) steps += 64;
    return steps + before_stop(*word);
  }

 private:
  static int before_stop(std::uint64_t word) {
    return Sign > 0 ? std::countr_zero(word) : std::countl_zero(word);
  }

  // Open cells that follow a wall.
  static std::uint64_t wall_ends(const std::uint64_t* word) {
    return *word & ~(Sign > 0 ? *word << 1 | word[-1] >> 63 : *word >> 1 | word[1] << 63);
  }

  std::size_t stride_;
  Buffer<std::uint64_t> words_;
};

Grid transposed(const Grid& grid) {
  Grid result(grid.height(), grid.width());
  for (int y = 0; y < grid.height(); ++y) {
    for (int word = 0; word < grid.words_per_row(); ++word) {
      for (std::uint64_t bits = grid.row(y)[word]; bits != 0; bits &= bits - 1)
        result.set_open({y, word * 64 + std::countr_zero(bits)});
    }
  }
  return result;
}

class JumpPointSearch {
 public:
  explicit JumpPointSearch(const Setup& setup) : JumpPointSearch(setup.grid, transposed(setup.grid)) {}

  Path search(Query query, auto& probe) {
    goal_ = query.goal;
    table_.begin_search(query.start);
    open_.reset({estimate(query.start), query.start});
    while (!open_.empty()) {
      auto [priority, cell] = open_.pop();
      if (priority != table_.cost(cell) + estimate(cell)) continue;  // a cheaper way came later
      if (cell == goal_) return table_.path_to(cell);
      // A lone successor skips the queue. If that is too early, a cheaper way expands it again.
      do {
        probe.expand(cell);
        successors_.clear();
        expand(cell);
      } while (successors_.size() == 1 && (cell = successors_[0]) != goal_);
      for (const Point next : successors_) open_.push({table_.cost(next) + estimate(next), next});
    }
    return {};
  }

 private:
  JumpPointSearch(const Grid& grid, const Grid& turned)
      : grid_(grid), east_(grid), west_(grid), south_(turned), north_(turned), table_(grid) {}

  Cost estimate(Point cell) const { return open_ground_cost(goal_ - cell, octile_diagonal_cost); }
  // The grid's padding makes the cells next to it readable.
  bool is_open(Point p) const { return (grid_.row(p.y)[p.x >> 6] >> (p.x & 63) & 1) != 0; }

  void expand(Point cell) {
    origin_ = cell;
    const Cost cost = table_.cost(cell);
    const Point came = cell - table_.parent(cell);
    if (came == Point{0, 0}) {
      go_on<1, 0>(cell, cost, true);
      go_on<-1, 0>(cell, cost, true);
    } else if (std::abs(came.x) > std::abs(came.y)) {
      came.x > 0 ? go_on<1, 0>(cell, cost) : go_on<-1, 0>(cell, cost);
    } else {
      came.y > 0 ? go_on<0, 1>(cell, cost) : go_on<0, -1>(cell, cost);
    }
  }

  // Goes on straight, and turns to each side on which a wall has just ended.
  template <int X, int Y>
  void go_on(Point cell, Cost cost, bool is_start = false) {
    jump_straight<X, Y>(cell, cost);
    turn<X, Y, -Y, X>(cell, cost, is_start);
    turn<X, Y, Y, -X>(cell, cost, is_start);
  }

  template <int X, int Y, int SideX, int SideY>
  void turn(Point cell, Cost cost, bool is_start) {
    const Point side = cell + Point{SideX, SideY};
    if (!is_open(side) || (is_open(side - Point{X, Y}) && !is_start)) return;
    jump_straight<SideX, SideY>(cell, cost);
    jump_diagonally<X + SideX, Y + SideY>(cell, cost);
  }

  template <int X, int Y>
  void jump_straight(Point from, Cost cost) {
    const int steps = X > 0   ? east_.distance(from.x, from.y)
                      : X < 0 ? west_.distance(from.x, from.y)
                      : Y > 0 ? south_.distance(from.y, from.x)
                              : north_.distance(from.y, from.x);
    const Point to_goal = goal_ - from;
    const int along = X * to_goal.x + Y * to_goal.y;
    if (to_goal == Point{X, Y} * along && along > 0 && along <= steps) [[unlikely]] {
      reach(goal_, cost + along * straight_cost);
    } else if (const Point stop = from + Point{X, Y} * steps; is_open(stop)) {
      reach(stop, cost + steps * straight_cost);
    }
  }

  template <int X, int Y>
  void jump_diagonally(Point cell, Cost cost) {
    while (is_open(cell + Point{X, 0}) && is_open(cell + Point{0, Y}) && is_open(cell + Point{X, Y})) {
      cell = cell + Point{X, Y};
      cost += octile_diagonal_cost;
      if (cell == goal_) return reach(cell, cost);
      jump_straight<X, 0>(cell, cost);
      jump_straight<0, Y>(cell, cost);
    }
  }

  void reach(Point cell, Cost cost) {
    if (table_.improve(cell, cost, origin_)) successors_.push_back(cell);
  }

  const Grid& grid_;
  Stops<1> east_;
  Stops<-1> west_;
  Stops<1> south_;
  Stops<-1> north_;
  CostTable table_;
  JumpQueue open_;
  std::vector<Point> successors_;
  Point goal_;
  Point origin_;  // the cell being expanded
};

}  // namespace

SolverInfo jps() {
  return {.name = "jps",
          .summary = "jump point search, a word at a time",
          .prepare = prepare<JumpPointSearch>,
          .shortest = true,
          .moves = {Moves::octile}};
}

}  // namespace mazebench::solvers
