// What each cell of a grid costs. docs/costs.md has the rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "mazebench/grid/point.hpp"

namespace mazebench {

class Grid;

// It never changes, and copies share their memory.
class CellCosts {
 public:
  static constexpr double most_whole = 65'535;
  // Between these, no length overflows or vanishes on any grid.
  static constexpr double least_allowed = 1e-290;
  static constexpr double most_allowed = 1e290;

  // No costs: every cell costs 1.
  CellCosts() = default;

  // One number for each cell, row by row. Those of walls are ignored. Throws InputError.
  CellCosts(const Grid& grid, std::span<const double> costs);

  // The same, from a function that fills row y. It may be asked for a row twice.
  CellCosts(const Grid& grid, const std::function<void(int y, std::span<double> row)>& fill);

  bool empty() const { return memory_ == nullptr; }

  // Of an open cell.
  double at(Point cell) const {
    if (empty()) return 1;
    return are_whole_ ? whole_row(cell.y)[cell.x] : real_row(cell.y)[cell.x];
  }

  double least() const { return least_; }
  double greatest() const { return greatest_; }

  // Whether all are whole numbers up to `most_whole`.
  bool are_whole() const { return are_whole_; }

  // The rows of costs that are not empty: the first if they are whole, and else the second. A wall holds 0,
  // and so does the ring of cells round the grid, which can be read.
  const std::uint16_t* whole_row(int y) const {
    return static_cast<const std::uint16_t*>(memory_.get()) + offset_of(y);
  }
  const double* real_row(int y) const { return static_cast<const double*>(memory_.get()) + offset_of(y); }
  std::ptrdiff_t stride() const { return stride_; }

 private:
  std::ptrdiff_t offset_of(int y) const { return (y + 1) * stride_ + 1; }

  // False if a cost does not fit the type.
  template <class Stored>
  bool store(const Grid& grid, const std::function<void(int, std::span<double>)>& fill);

  std::shared_ptr<const void> memory_;
  std::ptrdiff_t stride_ = 0;
  double least_ = 1;
  double greatest_ = 1;
  bool are_whole_ = true;
};

}  // namespace mazebench
