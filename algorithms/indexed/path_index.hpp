// All that `indexed` stores for a grid.
#pragma once

#include "mazebench/algorithms/indexed/hub_labels.hpp"

namespace mazebench::inline algorithms {

// What an index may cost. Work is counted, never timed, so a grid's index is the same on any machine.
struct IndexBudget {
  static IndexBudget for_grid(const Grid& grid);

  std::uint64_t contracting;  // about the links looked at
  std::uint64_t labelling;    // in the same way
  std::uint64_t bytes;
  std::uint64_t core_nodes;  // contraction stops when so few are left
};

struct PathIndex {
  // The best that fits the budget.
  enum class Kind : std::uint8_t { labelled_core, plain_core, none };

  static PathIndex build(const Setup& setup);
  static PathIndex build(const Grid& grid, Moves moves, const IndexBudget& budget);

  Cost leg_cost(Point apart) const {
    const int x = std::abs(apart.x);
    const int y = std::abs(apart.y);
    return std::max(x, y) * straight + std::min(x, y) * (diagonal - straight);
  }

  void parts(auto& file) { file(kind, straight, diagonal, hierarchy, routes, labels); }

  Kind kind = Kind::none;
  // The costs of one step.
  Cost straight = 0;
  Cost diagonal = 0;
  Hierarchy hierarchy{};  // with labels, it needs no links in the core
  Routes routes{};
  HubLabels labels{};
};

}  // namespace mazebench::inline algorithms
