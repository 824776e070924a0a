// The formats that hold a number for each cell.
#include <bit>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::inline grid {

void write_cost_rows(std::ostream& out, const Maze& maze, char separator) {
  std::vector<double> row(maze.grid.width());
  for (int y = 0; y < maze.grid.height(); ++y) {
    for (int x = 0; x < maze.grid.width(); ++x) row[x] = cost_or_infinity(maze.grid, maze.costs, {x, y});
    // One column needs a point, or it would be read as rows of digits.
    out << (row.size() == 1 ? fmt::format("{:#}\n", row[0])
                            : fmt::format("{}\n", fmt::join(row, {&separator, 1})));
  }
}

void write_doubles(std::ostream& out, const Grid& grid, const std::function<double(Point)>& value_at) {
  static_assert(std::endian::native == std::endian::little);
  std::vector<double> row(grid.width());
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) row[x] = value_at({x, y});
    out.write(reinterpret_cast<const char*>(row.data()),
              static_cast<std::streamsize>(row.size() * sizeof(double)));
  }
}

void write_npy(std::ostream& out, const Grid& grid, const std::function<double(Point)>& value_at) {
  using namespace std::string_view_literals;
  // Version 1.0, with a header of 118 bytes, so that the numbers begin at a multiple of 64.
  std::string header = fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, {}), }}",
                                   grid.height(), grid.width());
  header.resize(117, ' ');
  out << "\x93NUMPY\1\0\166\0"sv << header << '\n';
  write_doubles(out, grid, value_at);
}

}  // namespace mazebench::inline grid
