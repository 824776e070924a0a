// A round of breadth-first search round one tile, on the best vector instructions that the processor has.
// window-inl.hpp shows how.
#pragma once

#include <optional>

#include "mazebench/algorithms/parallel/frontier/frontier_graph.hpp"

namespace mazebench::inline algorithms {

// What one of these functions takes, in the steps of Probe::add_work.
inline constexpr std::size_t window_work = 64;

using LabelsAround = Around<const RoundLabels*>;

// A set of the two colours of a chessboard. A node's colour is its x + y, modulo 2.
struct Colours {
  static constexpr Colours both() { return {3}; }
  void add(Point node) { bits |= 1U << (node.x + node.y) % 2; }
  bool has(int colour) const { return (bits >> colour & 1) != 0; }

  unsigned bits = 0;
};

struct Spreading {
  Point place;
  const TileBits& seeds;
  // Under moves 4 only the seeds of these colours spread, and each colour takes its own time.
  Colours colours;
  LabelsAround labels;
};

// Finds the unlabelled nodes within a round's steps of the seeds. Bit i of the result says whether found[i]
// has any.
unsigned spread_round(const FrontierGraph& graph, const Spreading& job, Around<TileBits>& found);

// A part of a path.
struct Leg {
  Point from;
  Point to;
  int length;
  std::array<std::uint8_t, round_steps> steps;
};

inline constexpr unsigned any_label = 0;

struct LegTargets {
  LabelsAround labels;
  unsigned label = any_label;
  Colours colours = Colours::both();
};

// The shortest way from one of the seeds to one of the targets, if a round's steps are enough.
std::optional<Leg> find_leg(const FrontierGraph& graph, Point place, const TileBits& seeds,
                            const LegTargets& wanted);

// The cells that these nodes stand for: on a lattice of rooms, with their links to the east and the south.
std::uint64_t count_cells(const FrontierGraph& graph, Point place, const TileBits& nodes);

// The rounds in which a tile's nodes were reached: `first`, plus a number whose bit k is in later[k].
struct TileRounds {
  int first;
  int bits;
  std::array<const TileBits*, 32> later{};
};

// Writes the depth of each of the tile's cells into a field of the whole grid, once the search has ended.
void write_depths(const FrontierGraph& graph, Point place, const LabelsAround& labels,
                  const TileRounds& rounds, double* field);

}  // namespace mazebench::inline algorithms
