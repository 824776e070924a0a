// Grids to and from what numpy.packbits makes: lines of whole bytes, with the first cell in the lowest bit.
#pragma once

#include "mazebench/grid/grid.hpp"

namespace mazebench::inline grid {

struct PackedGrid {
  std::string_view bytes;
  std::int64_t width;
  std::int64_t height;
  bool by_columns;  // whether a line is a column
};

// Throws InputError for a size past the limits.
Grid unpack_grid(const PackedGrid& packed);

// By rows.
std::string pack_grid(const Grid& grid);

}  // namespace mazebench::inline grid
