// Makes a solver of a competition entry. It is compiled once for each.
#include <mazebench/algorithms/solver.hpp>

#include <cstdlib>
#include <limits>

#include "calls.hpp"

namespace {

using mazebench::Path;
using mazebench::Point;
using mazebench_gppc::Waypoint;

mazebench_gppc::Map map_of(const mazebench::Setup& setup) {
  const mazebench::Grid& grid = setup.grid;
  if (std::max(grid.width(), grid.height()) > std::numeric_limits<std::int16_t>::max())
    throw mazebench::InputError("the competition's points have 16 bits, too few for this grid");
  mazebench_gppc::Map map{{}, grid.width(), grid.height(), setup.index.string()};
  map.open.reserve(grid.cells());
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) map.open.push_back(grid.is_open({x, y}));
  }
  return map;
}

// Waypoints may be far apart on a straight or diagonal line. Any other gap stays, for the verifier to find.
int cells_to_cross(Waypoint from, Waypoint to) {
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  return across != 0 && down != 0 && across != down ? 1 : std::max(across, down);
}

Path fill_in(const std::vector<Waypoint>& waypoints) {
  std::size_t cells = 1;
  for (std::size_t i = 1; i < waypoints.size(); ++i) cells += cells_to_cross(waypoints[i - 1], waypoints[i]);
  Path path(cells);
  Point* last = path.data();
  *last = {waypoints[0].x, waypoints[0].y};
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    const Waypoint from = waypoints[i - 1];
    const Waypoint to = waypoints[i];
    const Point step{int{to.x > from.x} - int{to.x < from.x}, int{to.y > from.y} - int{to.y < from.y}};
    for (int left = cells_to_cross(from, to); left-- > 0;) *++last = Point{to.x, to.y} - step * left;
  }
  return path;
}

void build_index(const mazebench::Setup& setup) {
  mazebench_gppc::Map map = map_of(setup);
  mazebench_gppc::preprocess(map);
}

class CompetitionEntry {
 public:
  explicit CompetitionEntry(const mazebench::Setup& setup)
      : map_(map_of(setup)), state_(mazebench_gppc::prepare(map_)) {}

  Path search(mazebench::Query query) {
    const auto [start, goal] = query;
    mazebench_gppc::find_path(state_, {start.x, start.y}, {goal.x, goal.y}, waypoints_);
    if (waypoints_.empty()) return start == goal ? Path{start} : Path{};
    Path path = fill_in(waypoints_);
    // The kit scores by length, so to it the start alone also says that there is no path.
    if (start != goal && path.size() == 1 && path[0] == start) path.clear();
    return path;
  }

 private:
  mazebench_gppc::Map map_;
  void* state_;  // the interface has no way to free it
  std::vector<Waypoint> waypoints_;
};

}  // namespace

[[gnu::visibility("default")]] mazebench::SolverInfo ENTRY_FUNCTION() {
  return {.name = ENTRY_NAME,
          .summary = "competition entry " + mazebench_gppc::name(),
          .prepare = mazebench::prepare<CompetitionEntry>,
          .shortest = ENTRY_SHORTEST != 0,
          .parallel = ENTRY_PARALLEL != 0,
          .moves = {mazebench::Moves::octile},
          .build = build_index};
}
