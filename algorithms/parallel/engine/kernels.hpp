// The loops over whole rows of a lattice. Each runs on the best vector instructions that the processor has.
// All take a range of rows and write nothing outside it.
#pragma once

#include "mazebench/algorithms/parallel/engine/lattice.hpp"

namespace mazebench::inline algorithms {

// Sets the lattice's edges from its grid.
void find_edges(Lattice& lattice, int first_row, int end_row);

// Sweeps the rows down and up, and clears from `alive` each node with fewer than two living neighbours,
// unless it is set in its row of `pinned`. Such a node is inside no simple path, so every shortest path
// between pinned nodes survives. Reads the rows next to the range. Returns how many words changed.
std::size_t fill_sweep(const Lattice& lattice, BitPlane& alive, const std::uint64_t* const* pinned,
                       int first_row, int end_row);

// Sets `pruned` to the edges between living nodes.
void keep_living_edges(const Lattice& lattice, const BitPlane& alive, Lattice& pruned, int first_row,
                       int end_row);

// The bits that are set in all three rows.
std::uint64_t ones_in_all(std::span<const std::uint64_t> first, const std::uint64_t* second,
                          const std::uint64_t* third);

// For one row, packs the edges between living nodes so that one load shows all four of a node: bit x % 8 of
// byte d of exits[x / 8] is the edge in direction d. Also sets `forks` to the nodes with three or four.
void pack_exits(const Lattice& lattice, const BitPlane& alive, int y, std::uint32_t* exits,
                std::uint64_t* forks);

}  // namespace mazebench::inline algorithms
