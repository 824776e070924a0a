// Returns some path. Walks with its right hand on the wall, and takes back each step that it retraces.
// Its memory besides the path is constant. Time is linear in the cells walked. If it comes back to its start
// with every step taken back, it has seen all that can be reached. If not, it has gone round a loop, may have
// missed the goal, and declines the query.
//
// H. Abelson and A. diSessa, Turtle Geometry (1981), chapter 4.
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/declining.hpp"

namespace mazebench::solvers {
namespace {

class WallFollower {
 public:
  explicit WallFollower(const Setup& setup) : grid_(setup.grid) {}

  // A growing vector holds two copies of the path for a moment. Starting again with twice the room does not.
  Path search(Query query, auto& probe) const {
    for (std::size_t room = 1024;; room *= 2) {
      Path path;
      path.reserve(room);
      if (walk(query, path, probe)) return path;
    }
  }

 private:
  unsigned next_heading(Point cell, unsigned heading) const {
    unsigned next = (heading + 1) % 4;
    for (int turns = 0; turns < 3 && !grid_.is_open(cell + all_steps[next]); ++turns) next = (next + 3) % 4;
    return next;
  }

  // False if the path ran out of room.
  bool walk(Query query, Path& path, auto& probe) const {
    const unsigned first_heading = next_heading(query.start, 0);
    if (query.start != query.goal && !grid_.is_open(query.start + all_steps[first_heading])) return true;
    path.push_back(query.start);
    unsigned heading = first_heading;
    for (Point cell = query.start; cell != query.goal;) {
      probe.expand(cell);
      cell = cell + all_steps[heading];
      if (path.size() >= 2 && path[path.size() - 2] == cell) {
        path.pop_back();
      } else if (path.size() == path.capacity()) {
        return false;
      } else {
        path.push_back(cell);
      }
      heading = next_heading(cell, heading);
      // Each step has one possible predecessor, so the walk must come back to its first.
      if (cell == query.start && heading == first_heading) {
        if (path.size() > 1)
          throw QueryDeclined("wall-follower went round a loop and came back to its start");
        path.clear();
        break;
      }
    }
    return true;
  }

  const Grid& grid_;
};

}  // namespace

SolverInfo wall_follower() {
  return {.name = "wall-follower",
          .summary = "right hand on the wall",
          .prepare = prepare<WallFollower>,
          .moves = {Moves::four},
          .expands = "steps walked"};
}

}  // namespace mazebench::solvers
