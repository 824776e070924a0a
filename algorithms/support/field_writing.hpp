// Writes a field tile by tile, on many threads.
//
// Much of that time goes to the system, which clears each new page, and to std::vector, which clears it
// again. So a thread has the pages of a few rows mapped, grows the vector over them, and writes them while
// they are in its cache.
#pragma once

#include <mutex>

#include "mazebench/algorithms/support/tasks.hpp"
#include "mazebench/algorithms/support/trail.hpp"
#include "mazebench/common/pages.hpp"

namespace mazebench::inline algorithms {

// write_tile(its place counted in tiles, the whole field, probe) must set each of its cells.
DistanceField write_field(const Grid& grid, int tile_side, auto& probe, const auto& write_tile) {
  constexpr std::size_t cells_cleared_in_a_step = 32;
  constexpr std::size_t cells_mapped_in_a_step = 4;
  // Two threads that need one huge page would each clear it, so a piece is at least that.
  const int piece_rows =
      tile_side * static_cast<int>(huge_page / sizeof(double) / tile_side / grid.width() + 1);
  DistanceField field = reserve_field(grid);
  double* const cells = field.data();
  std::atomic<int> next_row = 0;
  std::mutex growing;
  for_each_piece("write", grid.height(), piece_rows, true, probe, [&](int, int, auto& own) {
    // The pieces are taken in order, since the vector can grow only at its end.
    const int top = next_row.fetch_add(piece_rows);
    const int bottom = std::min(top + piece_rows, grid.height());
    const std::size_t count = grid.index_of({0, bottom - top});
    fault_in(cells + grid.index_of({0, top}), count * sizeof(double));
    own.add_work(count / cells_mapped_in_a_step);
    {
      const std::scoped_lock lock(growing);
      field.resize(std::max(field.size(), grid.index_of({0, bottom})));
    }
    for (int y = top; y < bottom; y += tile_side) {
      for (int x = 0; x < grid.width(); x += tile_side)
        write_tile(Point{x / tile_side, y / tile_side}, cells, own);
    }
  });
  // The vector grows on one thread at a time.
  probe.add_work(field.size() / cells_cleared_in_a_step);
  return field;
}

}  // namespace mazebench::inline algorithms
