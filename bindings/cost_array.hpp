// Costs from a NumPy array of numbers.
#pragma once

#include <pybind11/buffer_info.h>

#include "mazebench/grid/grid.hpp"

namespace mazebench {

// The array has the grid's shape, and its rows lie side by side. Where it is infinite, the grid gets a wall.
// Throws InputError.
CellCosts take_costs(const pybind11::buffer_info& array, Grid& grid);

}  // namespace mazebench
