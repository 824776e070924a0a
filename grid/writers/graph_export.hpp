// A grid as a graph, for timing general graph codes on the same mazes.
#pragma once

#include <filesystem>

#include "mazebench/grid/problem.hpp"

namespace mazebench::inline grid {

struct StepWeights {
  std::int64_t straight = 1;
  std::int64_t diagonal = 1;

  friend bool operator==(StepWeights, StepWeights) = default;
};

struct GraphSummary {
  std::int64_t vertices = 0;
  std::int64_t edges = 0;
  // Vertex numbers as the file has them.
  std::int64_t start = 0;
  std::int64_t goal = 0;
  StepWeights weights{};  // of a .gr file, for a cost of 1
  bool has_fractions = false;
};

bool is_graph_file(const std::filesystem::path& path);

// The vertices are the open cells in reading order. An edge list (.el) counts from 0 and has each edge in
// both directions. Matrix Market (.mtx) counts from 1; it has the lower triangle, or with costs both. DIMACS
// (.gr) counts from 1, and has each edge in both directions with a whole weight.
GraphSummary write_graph(const std::filesystem::path& path, const GridProblem& problem, Query ends);

}  // namespace mazebench::inline grid
