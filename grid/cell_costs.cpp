#include "mazebench/grid/cell_costs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/pages.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/grid.hpp"

namespace mazebench {
namespace {

void for_each_wall(const Grid& grid, int y, auto visit) {
  for (int word = 0; word < grid.words_per_row(); ++word) {
    for (std::uint64_t walls = ~grid.row(y)[word]; walls != 0; walls &= walls - 1) {
      const int x = 64 * word + std::countr_zero(walls);
      if (x >= grid.width()) return;
      visit(x);
    }
  }
}

struct CostRange {
  double least = HUGE_VAL;
  double greatest = 0;
};

// Adding 2^52 leaves a whole number in the lowest bits of a double, and rounds any other. That has no branch,
// so the compiler takes several cells at once.
bool copy_row(std::span<const double> row, std::uint16_t* stored, int /*y*/) {
  constexpr double shift = 0x1p52;
  std::uint64_t misfits = 0;
  for (std::size_t x = 0; x < row.size(); ++x) {
    const auto shifted = std::bit_cast<std::uint64_t>(row[x] + shift);
    const auto rounded = std::bit_cast<std::uint64_t>(row[x] + shift - shift);
    const std::uint64_t cost = shifted - std::bit_cast<std::uint64_t>(shift);
    misfits |= (rounded ^ std::bit_cast<std::uint64_t>(row[x])) | (cost | (cost - 1)) >> 16;
    stored[x] = static_cast<std::uint16_t>(cost);
  }
  return misfits == 0;
}

bool copy_row(std::span<const double> row, double* stored, int y) {
  for (int x = 0; x < std::ssize(row); ++x) {
    if (!(row[x] >= CellCosts::least_allowed && row[x] <= CellCosts::most_allowed)) {
      fail("the open cell in row {}, column {} (counted from 0) costs {}, but a cost must be {}", y, x,
           row[x], row[x] > 0 ? "from 1e-290 to 1e290" : "above 0");
    }
    stored[x] = row[x];
  }
  return true;
}

// Less 1, the 0 of a wall wraps round to the top.
void widen(CostRange& range, std::span<const std::uint16_t> row) {
  std::uint16_t below_least = UINT16_MAX;
  std::uint16_t greatest = 0;
  for (const std::uint16_t cost : row) {
    below_least = std::min(below_least, static_cast<std::uint16_t>(cost - 1));
    greatest = std::max(greatest, cost);
  }
  range = {std::min(range.least, below_least + 1.0), std::max<double>(range.greatest, greatest)};
}

void widen(CostRange& range, std::span<const double> row) {
  for (const double cost : row)
    range = {std::min(range.least, cost > 0 ? cost : HUGE_VAL), std::max(range.greatest, cost)};
}

}  // namespace

CellCosts::CellCosts(const Grid& grid, std::span<const double> costs)
    : CellCosts(grid, [&](int y, std::span<double> row) {
        if (std::ssize(costs) != grid.cells())
          fail("there are {} costs for a grid of {}x{} cells", costs.size(), grid.width(), grid.height());
        std::copy_n(&costs[y * row.size()], row.size(), row.begin());
      }) {}

CellCosts::CellCosts(const Grid& grid, const std::function<void(int, std::span<double>)>& fill)
    : stride_(padded_stride(grid.width())) {
  are_whole_ = store<std::uint16_t>(grid, fill);
  if (!are_whole_) store<double>(grid, fill);
}

template <class Stored>
bool CellCosts::store(const Grid& grid, const std::function<void(int, std::span<double>)>& fill) {
  const std::size_t bytes = sizeof(Stored) * offset_of(grid.height() + 1);
  require_memory(static_cast<double>(bytes), "the costs");
  const std::shared_ptr<void> memory = zeroed_memory(bytes, true);
  std::vector<double> row(grid.width());
  CostRange range;
  for (int y = 0; y < grid.height(); ++y) {
    Stored* const stored = static_cast<Stored*>(memory.get()) + offset_of(y);
    fill(y, row);
    for_each_wall(grid, y, [&](int x) { row[x] = 1; });
    if (!copy_row(row, stored, y)) return false;
    for_each_wall(grid, y, [&](int x) { stored[x] = 0; });
    widen(range, std::span<const Stored>(stored, row.size()));
  }
  memory_ = memory;
  if (range.greatest > 0) std::tie(least_, greatest_) = std::pair(range.least, range.greatest);
  return true;
}

}  // namespace mazebench
