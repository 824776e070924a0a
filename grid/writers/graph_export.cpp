#include "mazebench/grid/writers/graph_export.hpp"

#include <cmath>

#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::inline grid {
namespace {

// Calls visit(later, earlier, cell, step) once for each edge, and returns the summary counted from 0.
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
        visit(here[x], (step.y < 0 ? above : here)[x + step.x], cell, step);
        ++summary.edges;
      }
    }
  }
  return summary;
}

// The best fraction for the root of 2 with which no shortest path can pass GAP's limit on a distance, which
// is 2^30. Each (p, q) is followed by (p + 2q, p + q).
StepWeights octile_weights(double most_steps) {
  StepWeights weights{2, 3};
  while (static_cast<double>(weights.diagonal + 2 * weights.straight) * most_steps < 0x1p30 &&
         weights.straight < 10'000)
    weights = {weights.diagonal + weights.straight, weights.diagonal + 2 * weights.straight};
  return weights;
}

StepWeights whole_weights(const GridProblem& problem, std::int64_t vertices) {
  const bool is_euclidean = rules_of(problem.moves).is_euclidean;
  // Means come in halves, or in quarters.
  const int parts = problem.costs.empty() || problem.step_cost == StepCostRule::enter ? 1
                    : is_euclidean                                                    ? 4
                                                                                      : 2;
  const StepWeights weights =
      is_euclidean ? octile_weights(static_cast<double>(vertices * parts) * problem.costs.greatest())
                   : StepWeights{};
  return {parts * weights.straight, parts * weights.diagonal};
}

void write_dimacs(std::ostream& out, const GridProblem& problem, const GraphSummary& summary) {
  out << fmt::format("c start {} goal {} straight {} diagonal {}\np sp {} {}\n", summary.start, summary.goal,
                     summary.weights.straight, summary.weights.diagonal, summary.vertices, 2 * summary.edges);
  const auto weight = [&](Point from, Point step) {
    return std::llround(problem.cost_of(from, step) * static_cast<double>(summary.weights.straight));
  };
  for_each_edge(problem.grid, problem.moves, {}, [&](std::int64_t a, std::int64_t b, Point cell, Point step) {
    out << fmt::format("a {0} {1} {2}\na {1} {0} {3}\n", b + 1, a + 1, weight(cell + step, step * -1),
                       weight(cell, step));
  });
}

void write_matrix_market(std::ostream& out, const GridProblem& problem, bool weighted,
                         GraphSummary& summary) {
  const bool both_ways = !problem.costs.empty();
  out << fmt::format("%%MatrixMarket matrix coordinate {0} {1}\n{2} {2} {3}\n", weighted ? "real" : "pattern",
                     both_ways ? "general" : "symmetric", summary.vertices,
                     (both_ways ? 2 : 1) * summary.edges);
  const auto write = [&](std::int64_t from, std::int64_t to, double cost) {
    summary.has_fractions |= cost != std::floor(cost);
    out << (weighted ? fmt::format("{} {} {}\n", from + 1, to + 1, cost)
                     : fmt::format("{} {}\n", from + 1, to + 1));
  };
  for_each_edge(problem.grid, problem.moves, {}, [&](std::int64_t a, std::int64_t b, Point cell, Point step) {
    write(a, b, problem.cost_of(cell, step));
    if (both_ways) write(b, a, problem.cost_of(cell + step, step * -1));
  });
}

}  // namespace

bool is_graph_file(const std::filesystem::path& path) {
  return extension_of(path) == ".el" || extension_of(path) == ".mtx" || extension_of(path) == ".gr";
}

GraphSummary write_graph(const std::filesystem::path& path, const GridProblem& problem, Query ends) {
  const Grid& grid = problem.grid;
  const Moves moves = problem.moves;
  const bool weighted = rules_of(moves).is_euclidean || !problem.costs.empty();
  GraphSummary summary = for_each_edge(grid, moves, ends, [](auto...) {});
  if (extension_of(path) == ".el") {
    if (weighted)
      fail("{}: an edge list has no weights; write .gr or .mtx for costs or moves octile", path.string());
    write_file(path, [&](std::ostream& out) {
      for_each_edge(grid, moves, ends, [&](std::int64_t a, std::int64_t b, Point, Point) {
        out << fmt::format("{0} {1}\n{1} {0}\n", b, a);
      });
    });
    return summary;
  }
  ++summary.start;
  ++summary.goal;
  if (extension_of(path) == ".gr") {
    if (!problem.costs.are_whole())
      fail("{}: this format needs whole costs up to 65535; write .mtx for others", path.string());
    summary.weights = whole_weights(problem, summary.vertices);
    write_file(path, [&](std::ostream& out) { write_dimacs(out, problem, summary); });
    return summary;
  }
  write_file(path, [&](std::ostream& out) { write_matrix_market(out, problem, weighted, summary); });
  return summary;
}

}  // namespace mazebench::inline grid
