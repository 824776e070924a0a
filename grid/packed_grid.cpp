#include "mazebench/grid/packed_grid.hpp"

#include <algorithm>
#include <cstring>

#include "mazebench/grid/runs.hpp"

namespace mazebench::inline grid {
namespace {

std::size_t bytes_for(std::int64_t cells) { return (cells + 7) / 8; }

Grid grid_of_lines(std::string_view bytes, int length, int count) {
  const std::size_t line = bytes_for(length);
  if (bytes.size() != line * count) throw std::logic_error("the packed grid has another size");
  Grid grid(length, count);
  for (int y = 0; y < count; ++y) std::memcpy(grid.row(y), bytes.data() + line * y, line);
  return grid;
}

}  // namespace

Grid unpack_grid(const PackedGrid& packed) {
  Grid::check_size(packed.width, packed.height);
  const auto width = static_cast<int>(packed.width);
  const auto height = static_cast<int>(packed.height);
  return packed.by_columns ? transposed(grid_of_lines(packed.bytes, height, width))
                           : grid_of_lines(packed.bytes, width, height);
}

std::string pack_grid(const Grid& grid) {
  const std::size_t line = bytes_for(grid.width());
  std::string bytes(line * grid.height(), '\0');
  for (int y = 0; y < grid.height(); ++y) std::memcpy(bytes.data() + line * y, grid.row(y), line);
  return bytes;
}

}  // namespace mazebench::inline grid
