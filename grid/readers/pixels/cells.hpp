// From pixels to the cells that they show.
#pragma once

#include "mazebench/grid/maze_file.hpp"
#include "mazebench/grid/readers/pixels/strips.hpp"

namespace mazebench::readers {

struct Cells {
  // The cell that has this pixel, or the nearest one.
  Point at_pixel(Point pixel) const;

  Grid grid;
  StripFit columns;
  StripFit rows;
};

// As `cell_size` asks. Nothing where each pixel is a cell. Throws InputError if it is to find a lattice, and
// there is none.
std::optional<Cells> find_cells(const Grid& floor, const ReadOptions& options);

}  // namespace mazebench::readers
