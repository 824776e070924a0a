// The two ways in which the frontier search sees a grid, in blocks of 8x8 nodes. Bit 8y + x of a word is
// node x,y of its block, so a shift moves all of a block's frontier one step.
#pragma once

#include "mazebench/algorithms/parallel/engine/lattice.hpp"

namespace mazebench::inline algorithms {

inline constexpr std::uint64_t left_column = 0x0101'0101'0101'0101;
inline constexpr std::uint64_t right_column = left_column << 7;

// A search's state in one block. A node with both bits set is free; any other pair is its depth modulo 3,
// which is enough to tell a predecessor from the other neighbours. Zero, as in the padding, is never free.
struct BlockMarks {
  std::uint64_t low;
  std::uint64_t high;
  std::uint64_t arrived;  // what the level being expanded has reached; zero between levels
};

// Turns one word from each of eight rows into eight blocks: an 8x8 transpose of bytes.
template <class RowWord>
std::array<std::uint64_t, 8> to_blocks(RowWord row_word) {
  std::array<std::uint64_t, 8> words{};
  for (int y = 0; y < 8; ++y) words[y] = row_word(y);
  // Swaps the off-diagonal quarters of each square of this size. Where two words differ, flipping both
  // exchanges them.
  const auto swap_squares = [&](unsigned size, std::uint64_t low_parts) {
    for (unsigned i = 0; i < 8; ++i) {
      if ((i & size) != 0) continue;
      const std::uint64_t difference = (words[i] >> 8 * size ^ words[i + size]) & low_parts;
      words[i] ^= difference << 8 * size;
      words[i + size] ^= difference;
    }
  };
  swap_squares(4, 0x0000'0000'ffff'ffff);
  swap_squares(2, 0x0000'ffff'0000'ffff);
  swap_squares(1, 0x00ff'00ff'00ff'00ff);
  return words;
}

// The nodes are the cells, and walls are nodes that are never free.
template <unsigned Directions>
struct CellTerrain {
  using Block = BlockMarks;
  static constexpr unsigned directions = Directions;

  const Grid& grid;

  Point size() const { return {grid.width(), grid.height()}; }
  std::vector<Point> nodes_at(Point cell) const { return {cell}; }
  bool can_step(Point node, unsigned direction) const { return grid.is_open(node + all_steps[direction]); }
  void report(Point node, Probe& probe) const { probe.expand(node); }
  bool needs_each_node(const Probe& probe) const { return probe.observer != nullptr; }
  std::uint64_t cells_of(const Block&, std::uint64_t nodes) const { return ones_in(nodes); }
  Path path_along(Query query, Query, const Trail& trail) const { return follow(query.start, trail); }

  // Fills the eight blocks under one word of eight rows.
  void load(int word, int first_row, Block* blocks) const {
    const auto open =
        to_blocks([&](int y) { return grid.row(std::min(first_row + y, grid.height()))[word]; });
    for (int i = 0; i < 8; ++i) blocks[i] = {open[i], open[i], 0};
  }

  // Calls reach(offset of a block, its nodes) for all that is one step from the given nodes.
  [[gnu::always_inline]] static void spread(const Block*, std::ptrdiff_t stride, std::uint64_t nodes,
                                            auto reach) {
    // A node in the first or last column leaves the block, and comes in 7 bits away, in the same row of the
    // next.
    const std::uint64_t sideways = (nodes & ~right_column) << 1 | (nodes & ~left_column) >> 1;
    const std::uint64_t west = (nodes & left_column) << 7;
    const std::uint64_t east = (nodes & right_column) >> 7;
    const auto up_and_down = [&](std::ptrdiff_t offset, std::uint64_t moving, std::uint64_t staying) {
      reach(offset, staying | moving << 8 | moving >> 8);
      reach(offset - stride, moving << 56);
      reach(offset + stride, moving >> 56);
    };
    if constexpr (Directions == 4) {
      up_and_down(0, nodes, sideways);
      reach(-1, west);
      reach(1, east);
    } else {
      up_and_down(0, nodes | sideways, sideways);
      up_and_down(-1, west, west);
      up_and_down(1, east, east);
    }
  }
};

// The nodes and edges of a lattice.
struct LatticeTerrain {
  struct Block : BlockMarks {
    std::uint64_t east;
    std::uint64_t south;
  };
  static constexpr unsigned directions = 4;

  const Lattice& lattice;

  Point size() const { return {lattice.columns(), lattice.rows()}; }
  std::vector<Point> nodes_at(Point cell) const { return lattice.nodes_at(cell); }
  bool can_step(Point node, unsigned direction) const { return lattice.has_edge(node, direction); }
  void report(Point node, Probe& probe) const { lattice.report(node, probe); }
  bool needs_each_node(const Probe& probe) const { return lattice.needs_each_node(probe); }
  std::uint64_t cells_of(const Block& block, std::uint64_t nodes) const {
    return lattice.cells_of(nodes, block.east, block.south);
  }
  Path path_along(Query query, Query nodes, const Trail& trail) const {
    return lattice.path_along(query, nodes, trail);
  }

  void load(int word, int first_row, Block* blocks) const {
    const auto blocks_of = [&](const BitPlane& plane) {
      return to_blocks([&](int y) { return plane.row(std::min(first_row + y, lattice.rows()))[word]; });
    };
    const auto east = blocks_of(lattice.east);
    const auto south = blocks_of(lattice.south);
    for (int i = 0; i < 8; ++i) blocks[i] = {{~std::uint64_t{0}, ~std::uint64_t{0}, 0}, east[i], south[i]};
  }

  [[gnu::always_inline]] static void spread(const Block* block, std::ptrdiff_t stride, std::uint64_t nodes,
                                            auto reach) {
    const std::uint64_t to_east = nodes & block->east;
    const std::uint64_t to_south = nodes & block->south;
    reach(0, (to_east & ~right_column) << 1 | ((nodes & ~left_column) >> 1 & block->east) | to_south << 8 |
                 (nodes >> 8 & block->south));
    reach(1, (to_east & right_column) >> 7);
    reach(stride, to_south >> 56);
    reach(-1, (nodes & left_column) << 7 & block[-1].east);
    reach(-stride, nodes << 56 & block[-stride].south);
  }
};

}  // namespace mazebench::inline algorithms
