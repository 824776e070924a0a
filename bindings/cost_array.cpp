#include "cost_array.hpp"

#include <algorithm>
#include <cmath>

namespace mazebench {
namespace {

template <class Number>
CellCosts take(const void* first, Grid& grid) {
  return {grid, [&](int y, std::span<double> row) {
            const Number* const numbers = static_cast<const Number*>(first) + y * row.size();
            std::copy_n(numbers, row.size(), row.begin());
            if constexpr (std::is_floating_point_v<Number>) {
              for (int x = 0; x < grid.width(); ++x) {
                if (row[x] == HUGE_VAL) grid.set_open({x, y}, false);
              }
            }
          }};
}

}  // namespace

CellCosts take_costs(const pybind11::buffer_info& array, Grid& grid) {
  if (array.size != grid.cells()) throw std::logic_error("the costs have another size");
  switch (array.format.back()) {
    case 'B':
      return take<std::uint8_t>(array.ptr, grid);
    case 'H':
      return take<std::uint16_t>(array.ptr, grid);
    case 'i':
      return take<int>(array.ptr, grid);
    case 'l':
      return take<long>(array.ptr, grid);
    case 'f':
      return take<float>(array.ptr, grid);
    case 'd':
      return take<double>(array.ptr, grid);
    default:
      throw std::logic_error("the costs have an unknown type");
  }
}

}  // namespace mazebench
