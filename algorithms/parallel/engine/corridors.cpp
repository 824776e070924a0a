#include "mazebench/algorithms/parallel/engine/corridors.hpp"

namespace mazebench::inline algorithms {

std::vector<Corridors::Junction> Corridors::scan(const Lattice& lattice, const PinnedRows& pinned,
                                                 int first_row, int end_row) {
  // No straight run passes this many nodes without meeting a diagonal.
  constexpr int cut_spacing = 1024;
  std::vector<Junction> found;
  std::vector<std::uint64_t> stops(lattice.alive.stride());
  const auto add_stop = [&](int x) { stops[x / 64] |= std::uint64_t{1} << (x % 64); };
  for (int y = first_row; y < end_row; ++y) {
    std::uint32_t* const row = &exits_[position({0, y}) / 8];
    pack_exits(lattice, lattice.alive, y, row, stops.data());
    for (int x = y % cut_spacing; x < lattice.columns(); x += cut_spacing) {
      if ((row[x / 8] >> x % 8 & all_exits) != 0) add_stop(x);
    }
    const std::size_t before = found.size();
    for (std::uint32_t word = 0; word < stops.size(); ++word) {
      for (std::uint64_t left = stops[word] | pinned.rows()[y][word]; left != 0; left &= left - 1) {
        const std::uint32_t x = 64 * word + std::countr_zero(left);
        found.push_back({{static_cast<int>(x), y}, row[x / 8] >> x % 8 & all_exits});
        row[x / 8] |= all_exits << x % 8;
      }
    }
    first_in_row_[y + 1] = static_cast<std::uint32_t>(found.size() - before);
  }
  return found;
}

std::uint32_t Corridors::junction_at(Point node) const {
  // A binary search without branches, which would be mispredicted half the time.
  std::uint32_t first = first_in_row_[node.y];
  for (std::uint32_t count = first_in_row_[node.y + 1] - first; count > 1; count -= count / 2) {
    first += junctions_[first + count / 2].node.x <= node.x ? count / 2 : 0;
  }
  return first;
}

}  // namespace mazebench::inline algorithms
