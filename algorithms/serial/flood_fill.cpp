// Returns its whole walk to the goal, under moves 4. A micromouse knows where the goal is, but sees only the
// walls beside it. It takes all that it has not seen for open, floods that map with distances from the goal,
// and walks downhill. Whenever a wall leaves it no way down, it floods again, so it can take quadratic time.
//
// The flood is that of C. Y. Lee, "An algorithm for path connections and its applications", IRE Transactions
// on Electronic Computers 10 (1961). S. Koenig, C. Tovey and Y. Smirnov analyse the walk in "Performance
// bounds for planning in unknown terrain", Artificial Intelligence 147 (2003).
#include <utility>

#include "mazebench/algorithms/buffer.hpp"
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/trail.hpp"

namespace mazebench::solvers {
namespace {

class FloodFill {
 public:
  explicit FloodFill(const Setup& setup)
      : grid_(setup.grid), seen_walls_(grid_.width(), grid_.height()), distances_(grid_.cells()) {}

  Path search(Query query, auto& probe) {
    Trail walk;
    Point cell = query.start;
    forget_flood();
    for (unsigned heading = 0; cell != query.goal;) {
      probe.expand(cell);
      look_round(cell);
      if (!turn_downhill(cell, heading)) {
        flood(query.goal, cell);
        probe.count("floods");
        probe.count("expanded", flooded_.size());
        if (!turn_downhill(cell, heading)) break;
      }
      walk.push_back(static_cast<std::uint8_t>(heading));
      cell = cell + all_steps[heading];
    }
    // Each query starts with nothing known.
    for (const Point wall : std::exchange(walls_, {})) seen_walls_.set_open(wall, false);
    return cell == query.goal ? follow(query.start, walk) : Path{};
  }

 private:
  bool may_be_open(Point cell) const { return grid_.contains(cell) && !seen_walls_.is_open(cell); }
  std::uint32_t& distance_at(Point cell) { return distances_[grid_.index_of(cell)]; }

  void look_round(Point cell) {
    for (const Point step : steps_of(Moves::four)) {
      if (!may_be_open(cell + step) || grid_.is_open(cell + step)) continue;
      seen_walls_.set_open(cell + step);
      walls_.push_back(cell + step);
    }
  }

  // Straight on if it can, since turning takes a mouse time.
  bool turn_downhill(Point cell, unsigned& heading) {
    for (int turns = 0; turns < 4 && distance_at(cell) > 0; ++turns, heading = (heading + 1) % 4) {
      const Point next = cell + all_steps[heading];
      if (may_be_open(next) && distance_at(next) + 1 == distance_at(cell)) return true;
    }
    return false;
  }

  void forget_flood() {
    for (const Point cell : flooded_) distance_at(cell) = 0;
    flooded_.clear();
  }

  // It stops at the mouse, which never goes uphill.
  void flood(Point goal, Point mouse) {
    forget_flood();
    distance_at(goal) = 1;
    flooded_.push_back(goal);
    for (std::size_t i = 0; i < flooded_.size() && distance_at(mouse) == 0; ++i) {
      for (const Point step : steps_of(Moves::four)) {
        const Point next = flooded_[i] + step;
        if (!may_be_open(next) || distance_at(next) != 0) continue;
        distance_at(next) = distance_at(flooded_[i]) + 1;
        flooded_.push_back(next);
      }
    }
  }

  const Grid& grid_;
  Grid seen_walls_;  // set where the mouse has seen one
  std::vector<Point> walls_;
  Buffer<std::uint32_t> distances_;  // 1 at the goal, and 0 where the flood has not been
  std::vector<Point> flooded_;
};

}  // namespace

SolverInfo flood_fill() {
  return {.name = "flood-fill",
          .summary = "a micromouse that learns walls as it meets them; the path is its whole walk",
          .prepare = prepare<FloodFill>,
          .moves = {Moves::four},
          .expands = "steps walked and cells flooded",
          .can_be_quadratic = true};
}

}  // namespace mazebench::solvers
