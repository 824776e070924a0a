#include "mazebench/algorithms/parallel/engine/lattice_cells.hpp"

#include <bit>

#include "mazebench/algorithms/parallel/engine/kernels.hpp"

namespace mazebench::inline algorithms {
namespace {

void show_band(const BandGrid& grid, Point band, Probe& probe) {
  for (int y = grid.first_cell(band).y; y <= grid.last_cell(band).y; ++y) {
    for (int x = grid.first_cell(band).x; x <= grid.last_cell(band).x; ++x) probe.expand({x, y});
  }
}

}  // namespace

LatticeCells::LatticeCells(const Lattice& lattice)
    : lattice_(lattice), node_widths_(widths_at(0)), link_widths_(has_links() ? widths_at(1) : Widths{}) {}

LatticeCells::Widths LatticeCells::widths_at(int offset) const {
  const Bands& columns = lattice_.grid().columns();
  const std::size_t words = (lattice_.columns() + 63) / 64;
  Widths widths;
  if (!columns.merges_any()) return {std::vector(words, ~std::uint64_t{0})};
  for (int x = 0; x < lattice_.columns(); ++x) {
    const int band = lattice_.layout().cell({x, 0}).x + offset;
    for (unsigned bits = band < columns.count() ? columns.lines_in(band) : 0; bits != 0; bits &= bits - 1) {
      const std::size_t bit = std::countr_zero(bits);
      if (widths.size() <= bit) widths.resize(bit + 1, std::vector<std::uint64_t>(words));
      widths[bit][x / 64] |= std::uint64_t{1} << x % 64;
    }
  }
  return widths;
}

void LatticeCells::show(const Lattice& lattice, Point node, Probe& probe) {
  const Point band = lattice.layout().cell(node);
  show_band(lattice.grid(), band, probe);
  if (lattice.layout().pitch == 1) return;
  if (lattice.east.test(node)) show_band(lattice.grid(), band + Point{1, 0}, probe);
  if (lattice.south.test(node)) show_band(lattice.grid(), band + Point{0, 1}, probe);
}

void LatticeCells::show_entered(Point node, unsigned direction, Probe& probe) const {
  const Point band = lattice_.layout().cell(node);
  if (has_links()) show_band(lattice_.grid(), band - all_steps[direction], probe);
  show_band(lattice_.grid(), band, probe);
}

void LatticeCells::report_filled(int y, Probe& probe) const {
  const std::uint64_t* const east = lattice_.east.row(y);
  const std::uint64_t* const south = lattice_.south.row(y);
  const std::uint64_t* const north = lattice_.south.row(y - 1);
  const std::uint64_t* const alive = lattice_.alive.row(y);
  std::vector<std::uint64_t> filled((lattice_.columns() + 63) / 64);
  for (std::ptrdiff_t i = 0; i < std::ssize(filled); ++i)
    filled[i] = (east[i] | east[i] << 1 | east[i - 1] >> 63 | south[i] | north[i]) & ~alive[i];
  if (probe.observer != nullptr) {
    for (int x = 0; x < lattice_.columns(); ++x) {
      if ((filled[x / 64] >> x % 64 & 1) != 0) show(lattice_, {x, y}, probe);
    }
    return;
  }
  const auto width_of = [&](const std::uint64_t* with, const Widths& widths) {
    std::uint64_t width = 0;
    for (std::size_t bit = 0; bit < widths.size(); ++bit)
      width += ones_in_all(filled, with, widths[bit].data()) << bit;
    return width;
  };
  const Bands& rows = lattice_.grid().rows();
  const int band = lattice_.layout().cell({0, y}).y;
  std::uint64_t cells =
      (width_of(filled.data(), node_widths_) + width_of(east, link_widths_)) * rows.lines_in(band);
  if (has_links() && band + 1 < rows.count())
    cells += width_of(south, node_widths_) * rows.lines_in(band + 1);
  probe.count("expanded", cells);
}

}  // namespace mazebench::inline algorithms
