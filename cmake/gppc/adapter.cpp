// Makes a solver of a competition entry. It is compiled once for each, with the entry's own headers.
#include <Entry.h>
#include <mazebench/algorithms/solver.hpp>

#include <cstdlib>
#include <filesystem>
#include <limits>

namespace {

using mazebench::Path;
using mazebench::Point;

// A place for the index that the entry writes while preprocessing.
class IndexFolder {
 public:
  IndexFolder() : path_((std::filesystem::temp_directory_path() / "mazebench-gppc-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make the folder " + path_);
  }
  IndexFolder(const IndexFolder&) = delete;
  IndexFolder& operator=(const IndexFolder&) = delete;
  ~IndexFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string file() const { return path_ + "/index"; }

 private:
  std::string path_;
};

GPPC::xyLoc to_location(Point point) {
  GPPC::xyLoc location{};
  location.x = static_cast<std::int16_t>(point.x);
  location.y = static_cast<std::int16_t>(point.y);
  return location;
}

// Waypoints may be far apart on a straight or diagonal line. Any other gap stays, for the verifier to find.
void extend(Path& path, Point waypoint) {
  const Point gap = path.empty() ? Point{} : waypoint - path.back();
  const int steps = std::max(std::abs(gap.x), std::abs(gap.y));
  if (path.empty() || (gap.x != 0 && gap.y != 0 && std::abs(gap.x) != std::abs(gap.y)))
    return path.push_back(waypoint);
  for (int i = 0; i < steps; ++i) path.push_back(path.back() + Point{gap.x / steps, gap.y / steps});
}

class CompetitionEntry {
 public:
  explicit CompetitionEntry(const mazebench::Setup& setup) {
    const mazebench::Grid& grid = setup.grid;
    if (std::max(grid.width(), grid.height()) > std::numeric_limits<std::int16_t>::max()) {
      throw mazebench::InputError("the competition's points have 16 bits, too few for this grid");
    }
    open_.reserve(grid.cells());
    for (int y = 0; y < grid.height(); ++y) {
      for (int x = 0; x < grid.width(); ++x) open_.push_back(grid.is_open({x, y}));
    }
    PreprocessMap(open_, grid.width(), grid.height(), index_.file());
    state_ = PrepareForSearch(open_, grid.width(), grid.height(), index_.file());
  }

  Path search(mazebench::Query query) {
    std::vector<GPPC::xyLoc> waypoints;
    while (!GetPath(state_, to_location(query.start), to_location(query.goal), waypoints)) {
    }
    if (waypoints.empty() && query.start == query.goal) return {query.start};
    Path path;
    for (const GPPC::xyLoc& waypoint : waypoints) extend(path, {waypoint.x, waypoint.y});
    return path;
  }

 private:
  IndexFolder index_;
  std::vector<bool> open_;  // an entry may keep a reference to it
  void* state_;             // the interface has no way to free it
};

}  // namespace

[[gnu::visibility("default")]] mazebench::SolverInfo ENTRY_FUNCTION() {
  return {.name = ENTRY_NAME,
          .summary = "competition entry " + GetName(),
          .prepare = mazebench::prepare<CompetitionEntry>,
          .shortest = ENTRY_SHORTEST != 0,
          .moves = {mazebench::Moves::octile}};
}
