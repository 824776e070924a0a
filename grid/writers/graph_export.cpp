#include "mazebench/grid/writers/graph_export.hpp"

#include <numbers>

#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::inline grid {
namespace {

// Calls visit(later, earlier, is_diagonal) once for each edge, and returns the summary counted from 0.
template <class Visit>
GraphSummary for_each_edge(const Grid& grid, Moves moves, Query ends, Visit visit) {
  GraphSummary summary;
  std::vector<std::int64_t> above(grid.width());
  std::vector<std::int64_t> here(grid.width());
  for (int y = 0; y < grid.height(); ++y, here.swap(above)) {
    for (int x = 0; x < grid.width(); ++x) {
      const Point cell{x, y};
      if (!grid.is_open(cell)) continue;
      here[x] = summary.vertices++;
      if (cell == ends.start) summary.start = here[x];
      if (cell == ends.goal) summary.goal = here[x];
      for (const Point step : steps_of(moves)) {
        if ((step.y >= 0 && step != Point{-1, 0}) || !grid.can_step(cell, step, moves)) continue;
        visit(here[x], (step.y < 0 ? above : here)[x + step.x], step.x != 0 && step.y != 0);
        ++summary.edges;
      }
    }
  }
  return summary;
}

// The best fraction for the root of 2 with which no shortest path can pass GAP's limit on a distance, which
// is 2^30. Each (p, q) is followed by (p + 2q, p + q).
StepWeights octile_weights(std::int64_t vertices) {
  StepWeights weights{2, 3};
  while ((weights.diagonal + 2 * weights.straight) * vertices < std::int64_t{1} << 30 &&
         weights.straight < 10'000)
    weights = {weights.diagonal + weights.straight, weights.diagonal + 2 * weights.straight};
  return weights;
}

void write_dimacs(std::ostream& out, const Grid& grid, Moves moves, const GraphSummary& summary) {
  out << fmt::format("c start {} goal {} straight {} diagonal {}\np sp {} {}\n", summary.start, summary.goal,
                     summary.weights.straight, summary.weights.diagonal, summary.vertices, 2 * summary.edges);
  for_each_edge(grid, moves, {}, [&](std::int64_t a, std::int64_t b, bool diagonal) {
    out << fmt::format("a {0} {1} {2}\na {1} {0} {2}\n", b + 1, a + 1,
                       diagonal ? summary.weights.diagonal : summary.weights.straight);
  });
}

}  // namespace

bool is_graph_file(const std::filesystem::path& path) {
  return extension_of(path) == ".el" || extension_of(path) == ".mtx" || extension_of(path) == ".gr";
}

GraphSummary write_graph(const std::filesystem::path& path, const Grid& grid, Moves moves, Query ends) {
  const bool weighted = moves == Moves::octile;
  GraphSummary summary = for_each_edge(grid, moves, ends, [](auto...) {});
  if (extension_of(path) == ".el") {
    if (weighted) fail("{}: an edge list has no weights; write .gr or .mtx for moves octile", path.string());
    write_file(path, [&](std::ostream& out) {
      for_each_edge(grid, moves, ends, [&](std::int64_t a, std::int64_t b, bool) {
        out << fmt::format("{0} {1}\n{1} {0}\n", b, a);
      });
    });
    return summary;
  }
  ++summary.start;
  ++summary.goal;
  if (extension_of(path) == ".gr") {
    if (weighted) summary.weights = octile_weights(summary.vertices);
    write_file(path, [&](std::ostream& out) { write_dimacs(out, grid, moves, summary); });
    return summary;
  }
  write_file(path, [&](std::ostream& out) {
    out << fmt::format("%%MatrixMarket matrix coordinate {0} symmetric\n{1} {1} {2}\n",
                       weighted ? "real" : "pattern", summary.vertices, summary.edges);
    for_each_edge(grid, moves, ends, [&](std::int64_t a, std::int64_t b, bool diagonal) {
      out << (weighted ? fmt::format("{} {} {}\n", a + 1, b + 1, diagonal ? std::numbers::sqrt2 : 1.0)
                       : fmt::format("{} {}\n", a + 1, b + 1));
    });
  });
  return summary;
}

}  // namespace mazebench::inline grid
