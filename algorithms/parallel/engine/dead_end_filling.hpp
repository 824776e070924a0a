// Dead-end filling: a node with fewer than two living neighbours lies inside no simple path, so it can go,
// and then so may the next. What is filled is a forest, and each of its trees hangs on the living nodes by at
// most one edge.
//
// Bands of rows are swept side by side, each within the cache, by the vector kernel fill_sweep. Filling is an
// old way to solve mazes by hand; as a parallel rule it is in B. Nayfeh, "Cellular automata for solving
// mazes", Dr. Dobb's Journal 18 (1993).
#pragma once

#include "mazebench/algorithms/parallel/engine/kernels.hpp"
#include "mazebench/algorithms/parallel/engine/lattice_cells.hpp"

namespace mazebench::inline algorithms {

// The nodes that filling must keep, as one row of bits for each row of the lattice.
class PinnedRows {
 public:
  PinnedRows(const Lattice& lattice, const std::vector<Point>& pins)
      : memory_(lattice.east.stride() * (1 + std::min<std::size_t>(pins.size(), lattice.rows()))),
        rows_(lattice.rows(), memory_.data()) {
    // Rows without a pin share the first, empty one.
    std::uint64_t* last_used = memory_.data();
    for (const Point pin : pins) {
      if (rows_[pin.y] == memory_.data()) rows_[pin.y] = last_used += lattice.east.stride();
      rows_[pin.y][pin.x / 64] |= std::uint64_t{1} << (pin.x % 64);
    }
  }

  const std::uint64_t* const* rows() const { return rows_.data(); }

 private:
  Buffer<std::uint64_t> memory_;
  std::vector<std::uint64_t*> rows_;
};

// Sets the lattice's `alive`: at least the nodes on a loop, or on a simple path between two pins. Filling
// stops where a sweep gains less than it costs, so long dead ends may stay.
template <class AnyProbe>
void fill_dead_ends(Lattice& lattice, const PinnedRows& pinned, AnyProbe& probe) {
  constexpr int band_rows = 32;
  // A sweep goes on while it changes one word in so many.
  constexpr std::size_t words_per_change = 4;
  BitPlane& alive = lattice.alive;
  const std::size_t row_words = (lattice.columns() + 63) / 64;
  for_each_piece(
      "fill", lattice.rows(), band_rows, lattice.worth_threads(), probe,
      [&](int begin, int end, auto&) { std::fill(alive.row(begin), alive.row(end), ~std::uint64_t{0}); });
  // A band reads the rows next to it, so the row between two bands belongs to neither.
  // The second pass puts its seams where the first had its middles.
  for (const int shift : {0, band_rows / 2}) {
    for_each_piece(
        "fill", lattice.rows() + shift, band_rows, lattice.worth_threads(), probe,
        [&](int begin, int end, auto& own) {
          const int first_row = begin == 0 ? 0 : begin - shift + 1;
          const int end_row = end - shift;
          const std::size_t words = row_words * (end_row - first_row);
          for (bool gains = words > 0; gains;) {
            gains = fill_sweep(lattice, alive, pinned.rows(), first_row, end_row) * words_per_change > words;
            own.add_work(2 * words / BitPlane::vector_words + 1);
          }
        });
  }
  if constexpr (AnyProbe::counts) {
    const LatticeCells cells(lattice);
    for_each_piece("fill", lattice.rows(), 8 * band_rows, lattice.worth_threads(), probe,
                   [&](int begin, int end, Probe& own) {
                     for (int y = begin; y < end; ++y) cells.report_filled(y, own);
                   });
  }
}

// The lattice with only the edges between living nodes.
template <class AnyProbe>
Lattice without_filled(const Lattice& lattice, AnyProbe& probe) {
  Lattice pruned(lattice.grid(), lattice.layout());
  for_each_piece("fill", lattice.rows(), 64, lattice.worth_threads(), probe,
                 [&](int begin, int end, auto& own) {
                   keep_living_edges(lattice, lattice.alive, pruned, begin, end);
                   own.add_work(lattice.alive.stride() * (end - begin) / BitPlane::vector_words);
                 });
  return pruned;
}

}  // namespace mazebench::inline algorithms
