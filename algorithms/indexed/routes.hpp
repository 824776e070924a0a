// The cells of a hierarchy's links, kept so that writing a path is a few copies.
//
// A shortcut's cells are those of its two halves. So once they are stored, the halves' cells are too, and
// those of their halves in turn. In a tree nearly every link lies within a longer one, and each cell is
// stored about once. Elsewhere the long links are stored first, until the budget is spent.
#pragma once

#include "mazebench/algorithms/indexed/hierarchy.hpp"
#include "mazebench/algorithms/indexed/path_writer.hpp"

namespace mazebench::inline algorithms {

// The steps from one cell to another, wherever they start.
struct Route {
  enum Kind : std::uint32_t { leg, shortcut, ascending, descending };
  static constexpr std::uint32_t most_steps = (1 << 30) - 1;

  static Route of_leg(Point apart, Moves moves) {
    return {leg_steps(apart, moves), leg, static_cast<std::uint32_t>(apart.x),
            static_cast<std::uint32_t>(apart.y)};
  }

  Route reversed() const {
    if (kind == leg) return {steps, leg, -first, -second};
    if (kind == shortcut) return {steps, shortcut, second, first};
    return kind == ascending ? Route{steps, descending, first + steps, 0}
                             : Route{steps, ascending, first - steps, 0};
  }

  std::uint32_t steps : 30;
  Kind kind : 2;
  // A leg: how far it goes in x and y. A shortcut: the links from its middle to its start and to its end.
  // Stored cells: the place of its start among them.
  std::uint32_t first;
  std::uint32_t second;
};

class Routes {
 public:
  Routes() = default;
  Routes(const Hierarchy& hierarchy, Moves moves);

  // By its place in the hierarchy's list, away from the node whose list has it.
  Route of(std::uint32_t link) const { return routes_[link]; }
  std::size_t stored_cells() const { return cells_.size(); }

  // Stores the cells of the links that are `wanted`, as far as they fit. Call it first, and once.
  void store_links(std::vector<bool> wanted, std::size_t most_cells);
  // Stores these routes end to end, and returns the place of the first cell.
  std::uint32_t store(std::span<const Route> routes);

  Path path_along(Point start, std::span<const Route> routes) const;

  void parts(auto& file) { file(moves_, routes_, cells_); }

 private:
  void write(Route route, PathWriter& writer) const;
  void store_at(std::uint32_t place, const Path& path);

  Moves moves_{};
  std::vector<Route> routes_;
  std::vector<StoredCell> cells_;
};

}  // namespace mazebench::inline algorithms
