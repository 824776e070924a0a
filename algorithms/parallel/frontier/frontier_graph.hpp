// What the frontier search runs on: the cells of a grid, or the nodes and edges of a lattice.
#pragma once

#include "mazebench/algorithms/parallel/engine/lattice.hpp"
#include "mazebench/algorithms/parallel/frontier/tile_bits.hpp"

namespace mazebench::inline algorithms {

// Rows of bits. The word before and after each row can be read.
struct BitRows {
  const std::uint64_t* first = nullptr;
  std::ptrdiff_t stride = 0;
};

// The grid or the lattice must outlive it.
struct FrontierGraph {
  enum class Kind : std::uint8_t { four_neighbours, eight_neighbours, edges };

  FrontierGraph(const Grid& grid, Moves moves)
      : kind(rules_of(moves).has_diagonals ? Kind::eight_neighbours : Kind::four_neighbours),
        size{grid.width(), grid.height()},
        planes{{{grid.row(0), grid.row(1) - grid.row(0)}}} {}

  explicit FrontierGraph(const Lattice& given)
      : kind(Kind::edges),
        size{given.columns(), given.rows()},
        planes{{{given.east.row(0), given.east.row(1) - given.east.row(0)},
                {given.south.row(0), given.south.row(1) - given.south.row(0)}}},
        lattice(&given) {}

  Point tiles() const { return TileBits::place_of(size - Point{1, 1}) + Point{1, 1}; }

  Kind kind;
  Point size;
  // The open cells; or the edges to the east, and those to the south.
  std::array<BitRows, 2> planes;
  const Lattice* lattice = nullptr;
};

}  // namespace mazebench::inline algorithms
