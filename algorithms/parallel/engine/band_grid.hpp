// A grid in which each run of equal neighbouring rows, and of columns, is merged into one band.
//
// Wide corridors, thick walls and scaled pictures then become a thin maze. A cell of the result is a
// rectangle of the grid, all open or all wall, so the two have the same regions and the same loops around
// walls. Lengths differ.
//
//   ##########        #####
//   #..#.....#        #.#.#      columns  0 | 1 2 | 3 | 4 5 6 7 8 | 9
//   #..#.....#   ->   #...#      rows     0 | 1 2 | 3 | 4
//   #........#        #####
//   ##########
#pragma once

#include "mazebench/algorithms/buffer.hpp"
#include "mazebench/grid/grid.hpp"

namespace mazebench::inline algorithms {

// The bands along one axis.
class Bands {
 public:
  // Each line is a band.
  explicit Bands(int lines) : count_(lines) {}
  // The first line of each band, and then the number of lines.
  explicit Bands(std::vector<int> firsts);

  static Bands of_rows(const Grid& grid);
  static Bands of_columns(const Grid& grid, const Bands& rows);

  int count() const { return count_; }
  bool merges_any() const { return first(count_) > count_; }
  // Bands -1 and count() are the lines just outside.
  int first(int band) const { return firsts_.empty() || band < 0 ? band : firsts_[band]; }
  int last(int band) const { return first(band + 1) - 1; }
  int lines_in(int band) const { return first(band + 1) - first(band); }
  int band_of(int line) const;
  // The same as a table, for inner loops. Only bands that were found in a grid have one.
  const int* firsts() const { return firsts_.data(); }

  // As a row of bits, the first line of every `step`-th band from `band` on.
  std::vector<std::uint64_t> first_lines(int band, int step) const;

 private:
  int count_;
  std::vector<int> firsts_;  // may be empty if nothing is merged
};

// It reads like a Grid. Rows are shared with the grid unless columns are merged.
class BandGrid {
 public:
  // With nothing merged.
  explicit BandGrid(const Grid& grid) : BandGrid(grid, Bands(grid.width()), Bands(grid.height())) {}
  // If columns are merged, call copy_rows on all rows before reading any.
  BandGrid(const Grid& grid, Bands columns, Bands rows);
  void copy_rows(int first_row, int end_row);

  const Bands& columns() const { return columns_; }
  const Bands& rows() const { return rows_; }
  bool merges_any() const { return columns_.merges_any() || rows_.merges_any(); }

  int width() const { return columns_.count(); }
  int height() const { return rows_.count(); }
  int words_per_row() const { return (width() + 63) / 64; }
  const std::uint64_t* row(int y) const {
    return columns_.merges_any() ? &copy_[1 + static_cast<std::size_t>(y + 1) * (words_per_row() + 1)]
                                 : grid_->row(rows_.first(y));
  }
  // The point may be one step outside.
  bool is_open(Point p) const { return (row(p.y)[p.x >> 6] >> (p.x & 63) & 1) != 0; }

  // Between the grid's cells and this one's.
  Point band_of(Point cell) const { return {columns_.band_of(cell.x), rows_.band_of(cell.y)}; }
  Point first_cell(Point band) const { return {columns_.first(band.x), rows_.first(band.y)}; }
  Point last_cell(Point band) const { return {columns_.last(band.x), rows_.last(band.y)}; }

 private:
  const Grid* grid_;
  Bands columns_;
  Bands rows_;
  Buffer<std::uint64_t> copy_;
};

}  // namespace mazebench::inline algorithms
