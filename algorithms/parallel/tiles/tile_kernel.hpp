// Shortest distances within one tile, from the labels on its edges, by sweeps of vector instructions.
#pragma once

#include <array>
#include <cmath>
#include <span>

#include "mazebench/algorithms/support/step_units.hpp"

namespace mazebench::inline algorithms {

// Neighbouring tiles share a row or a column, so that every step lies inside some tile.
inline constexpr int tile_side = 32;
inline constexpr int tile_pitch = tile_side - 1;

// The labels of such a shared line, in StepUnits.
using TileEdge = std::array<double, tile_side>;

// Where a tile's labels go, each times `scale`. A cell that is not reached gets infinity.
struct LabelWindow {
  double* first = nullptr;
  std::ptrdiff_t stride = tile_side;
  Point size{tile_side, tile_side};
  double scale = 1;
};

// Room for a tile's inner labels. A later visit starts from them, and then needs few sweeps.
struct TileMemory {
  std::span<std::byte> room;
  std::size_t label_bytes = 0;  // 0 while it holds nothing
  double base = 0;
};

struct TileJob {
  Point corner;
  std::array<TileEdge*, 4> edges;  // in the order of all_steps
  unsigned known_edges;            // a bit for each; the others hold nothing yet
  std::span<const Point> sources;
  TileMemory* memory = nullptr;
  bool updates_edges = true;  // if not, only the labels are wanted
  LabelWindow labels{};
};

struct TileResult {
  // For each edge, the least of its labels that fell.
  std::array<double, 4> least_improved{HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
  int reached = 0;  // cells
  int work = 0;     // in vectors that a step was tried on
};

// What most tiles of this problem need for a label.
inline std::size_t usual_label_bytes(const GridProblem& problem) {
  if (!problem.costs.are_whole()) return sizeof(double);
  return rules_of(problem.moves).is_euclidean || problem.costs.greatest() > 512 ? sizeof(std::uint32_t)
                                                                                : sizeof(std::uint16_t);
}

TileResult solve_tile(const GridProblem& problem, const StepUnits& units, const TileJob& job);

}  // namespace mazebench::inline algorithms
