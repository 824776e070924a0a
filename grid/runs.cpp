#include "mazebench/grid/runs.hpp"

#include <bit>

#include "mazebench/grid/bit_square.hpp"

namespace mazebench::inline grid {
namespace {

constexpr std::uint64_t all_bits = ~std::uint64_t{0};

// Shows each word of the run, with a mask of the run's bits in it.
void for_each_word(Run run, const auto& visit) {
  for (int word = run.begin / 64; run.begin < run.end && word * 64 < run.end; ++word) {
    const int end = std::min(64, run.end - word * 64);
    visit(word, all_bits << std::max(0, run.begin - word * 64) & all_bits >> (64 - end));
  }
}

}  // namespace

int find_cell(const Grid& grid, Run run, bool open) {
  const std::uint64_t* row = grid.row(run.y);
  for (int x = run.begin; x < run.end; x = (x | 63) + 1) {
    if (const std::uint64_t bits = (open ? row[x / 64] : ~row[x / 64]) >> x % 64; bits != 0)
      return std::min(run.end, x + std::countr_zero(bits));
  }
  return run.end;
}

void set_run(Grid& grid, Run run, bool open) {
  std::uint64_t* row = grid.row(run.y);
  for_each_word(
      run, [&](int word, std::uint64_t mask) { row[word] = open ? row[word] | mask : row[word] & ~mask; });
}

std::int64_t count_open(const Grid& grid, Box box) {
  std::int64_t count = 0;
  for (int y = std::max(0, box.first.y); y <= std::min(box.last.y, grid.height() - 1); ++y) {
    for_each_word({y, std::max(0, box.first.x), std::min(box.last.x + 1, grid.width())},
                  [&](int word, std::uint64_t mask) { count += std::popcount(grid.row(y)[word] & mask); });
  }
  return count;
}

double open_share_of_ring(const Grid& grid, Box box) {
  const Box inner = box.shrunk({1, 1});
  return static_cast<double>(count_open(grid, box) - count_open(grid, inner)) /
         static_cast<double>(std::max<std::int64_t>(1, box.cells() - inner.cells()));
}

Box bounds_of(const Grid& grid) {
  Box box;
  for (int y = 0; y < grid.height(); ++y) {
    for (int word = 0; word < grid.words_per_row(); ++word) {
      const std::uint64_t bits = grid.row(y)[word];
      if (bits == 0) continue;
      box.add({word * 64 + std::countr_zero(bits), y});
      box.add({word * 64 + 63 - std::countl_zero(bits), y});
    }
  }
  return box;
}

Grid inverted(Grid grid) {
  for (int y = 0; y < grid.height(); ++y)
    for_each_word({y, 0, grid.width()}, [&](int word, std::uint64_t mask) { grid.row(y)[word] ^= mask; });
  return grid;
}

Grid without(Grid grid, const Grid& other) {
  for (int y = 0; y < grid.height(); ++y) {
    for (int word = 0; word < grid.words_per_row(); ++word) grid.row(y)[word] &= ~other.row(y)[word];
  }
  return grid;
}

Grid transposed(const Grid& grid) {
  Grid result(grid.height(), grid.width());
  BitSquare square;
  for (int word = 0; word < grid.words_per_row(); ++word) {
    for (int top = 0; top < grid.height(); top += 64) {
      for (int y = 0; y < 64; ++y) square[y] = grid.row(std::min(top + y, grid.height()))[word];
      transpose(square);
      for (int x = 0; x < std::min(64, grid.width() - 64 * word); ++x)
        result.row(64 * word + x)[top / 64] = square[x];
    }
  }
  return result;
}

Grid cropped(const Grid& grid, Box box) {
  Grid part(box.width(), box.height());
  for (int y = std::max(0, box.first.y); y <= std::min(box.last.y, grid.height() - 1); ++y) {
    for_each_run(grid, {y, std::max(0, box.first.x), std::min(box.last.x + 1, grid.width())}, [&](Run run) {
      set_run(part, {y - box.first.y, run.begin - box.first.x, run.end - box.first.x}, true);
    });
  }
  return part;
}

}  // namespace mazebench::inline grid
