// Trémaux's algorithm, added to mazebench from outside.
//
// Returns some path. A walker marks each passage as it goes through. It prefers an unmarked passage, turns
// straight back where that leads to a known cell, and when none is left it leaves the way it first came.
// The passages that are marked once are then the path. It walks each passage at most twice.
#include <mazebench/bench/command_line.hpp>

#include <algorithm>

namespace {

using mazebench::Path;
using mazebench::Point;

class Tremaux {
 public:
  explicit Tremaux(const mazebench::Setup& setup) : grid_(setup.grid), marks_(setup.grid.cells()) {}

  Path search(mazebench::Query query, auto& probe) {
    std::fill(marks_.begin(), marks_.end(), 0);
    Path path{query.start};
    while (!path.empty() && path.back() != query.goal) {
      const Point cell = path.back();
      const std::optional<unsigned> way = unmarked_passage(cell);
      if (!way) {
        path.pop_back();
        continue;
      }
      const Point next = cell + mazebench::all_steps[*way];
      const bool is_known = marks(next) != 0;
      marks(cell) |= 1U << *way;
      marks(next) |= 1U << (*way ^ 2);
      if (is_known) continue;
      probe.expand(next);
      path.push_back(next);
    }
    return path;
  }

 private:
  // One bit for each of the cell's passages.
  std::uint8_t& marks(Point cell) {
    return marks_[static_cast<std::size_t>(cell.y) * grid_.width() + cell.x];
  }

  std::optional<unsigned> unmarked_passage(Point cell) {
    for (unsigned way = 0; way < 4; ++way) {
      if ((marks(cell) >> way & 1) == 0 && grid_.is_open(cell + mazebench::all_steps[way])) return way;
    }
    return std::nullopt;
  }

  const mazebench::Grid& grid_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace

int main(int argc, char** argv) {
  mazebench::Catalog catalog;
  catalog.solvers.push_back({.name = "tremaux",
                             .summary = "Trémaux's marks on passages",
                             .prepare = mazebench::prepare<Tremaux>,
                             .moves = {mazebench::Moves::four}});
  return mazebench::run_command_line(argc, argv, catalog);
}
