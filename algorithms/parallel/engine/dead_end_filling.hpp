// Dead-end filling in bands of rows, side by side.
#pragma once

#include "mazebench/algorithms/parallel/engine/kernels.hpp"
#include "mazebench/algorithms/parallel/engine/tasks.hpp"

namespace mazebench {

// The nodes that filling must keep, as one row of bits for each row of the lattice.
class PinnedRows {
 public:
  PinnedRows(const Lattice& lattice, const std::vector<Point>& pins)
      : plane_(lattice.columns(), static_cast<int>(pins.size())), rows_(lattice.rows(), plane_.row(-1)) {
    for (int i = 0; i < std::ssize(pins); ++i) {
      // Pins of one row share the bits of the first of them.
      const auto first =
          std::find_if(pins.begin(), pins.end(), [&](Point pin) { return pin.y == pins[i].y; });
      std::uint64_t* row = plane_.row(static_cast<int>(first - pins.begin()));
      row[pins[i].x / 64] |= std::uint64_t{1} << (pins[i].x % 64);
      rows_[pins[i].y] = row;
    }
  }

  const std::uint64_t* const* rows() const { return rows_.data(); }

 private:
  BitPlane plane_;
  std::vector<const std::uint64_t*> rows_;
};

// Tells the probe of the cells that filling removed.
void report_filled(const Lattice& lattice, const BitPlane& alive, auto& probe) {
  for (int y = 0; y < lattice.rows(); ++y) {
    for (int x = 0; x < lattice.columns(); ++x) {
      if (!alive.test({x, y}) && lattice.grid().is_open(lattice.layout().cell({x, y})))
        lattice.report({x, y}, probe);
    }
  }
}

// Returns the nodes that are left: at least those on a simple path between two pins. Filling stops where
// a sweep gains less than it costs, so long dead ends may stay.
template <class AnyProbe>
BitPlane fill_dead_ends(const Lattice& lattice, const std::vector<Point>& pins, AnyProbe& probe) {
  constexpr int band_rows = 64;
  // A sweep goes on while it changes one word in so many.
  constexpr std::size_t words_per_change = 8;
  const PinnedRows pinned(lattice, pins);
  BitPlane alive(lattice.columns(), lattice.rows());
  const std::size_t row_words = (lattice.columns() + 63) / 64;
  for_each_piece(lattice.rows(), band_rows, lattice.worth_threads(), probe, [&](int begin, int end, auto&) {
    std::fill(alive.row(begin), alive.row(end), ~std::uint64_t{0});
  });
  // A band reads the rows next to it, so the row between two bands belongs to neither.
  // The second pass puts its seams where the first had its middles.
  for (const int shift : {0, band_rows / 2}) {
    for_each_piece(
        lattice.rows() + shift, band_rows, lattice.worth_threads(), probe,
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
  if constexpr (AnyProbe::counts) report_filled(lattice, alive, probe);
  return alive;
}

template <class AnyProbe>
Lattice without_filled(const Lattice& lattice, const BitPlane& alive, AnyProbe& probe) {
  Lattice pruned(lattice.grid(), lattice.layout());
  for_each_piece(lattice.rows(), 64, lattice.worth_threads(), probe, [&](int begin, int end, auto& own) {
    keep_living_edges(lattice, alive, pruned, begin, end);
    own.add_work(alive.stride() * (end - begin) / BitPlane::vector_words);
  });
  return pruned;
}

}  // namespace mazebench
