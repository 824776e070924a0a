#include "mazebench/algorithms/support/cell_map.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "mazebench/common/pages.hpp"

namespace mazebench::inline algorithms {
namespace {

// The bytes for each pattern of eight cells.
constexpr auto byte_patterns = [] {
  std::array<std::array<std::uint8_t, 8>, 256> patterns{};
  for (unsigned bits = 0; bits < 256; ++bits) {
    for (unsigned i = 0; i < 8; ++i) patterns[bits][i] = (bits >> i & 1) != 0 ? 0 : CellMap::wall;
  }
  return patterns;
}();

}  // namespace

CellMap::CellMap(const Grid& grid)
    : grid_(grid), stride_(padded_stride(grid.width())), bytes_(std::size_t{stride_} * (grid.height() + 2)) {
  for (const int y : {-1, grid.height()}) std::memset(&bytes_[cell({-1, y})], outside, stride_);
  for (int y = 0; y < grid.height(); ++y) {
    bytes_[cell({-1, y})] = bytes_[cell({grid.width(), y})] = outside;
    load(y, 0, grid.width());
  }
}

void CellMap::load(int y, int first_x, int end_x) {
  const std::uint64_t* words = grid_.row(y);
  std::uint8_t* row = &bytes_[cell({0, y})];
  const auto pattern = [&](int x) { return byte_patterns[words[x / 64] >> (x % 64) & 0xff].data(); };
  int x = first_x / 8 * 8;
  for (; x + 8 <= end_x; x += 8) std::memcpy(row + x, pattern(x), 8);
  std::memcpy(row + x, pattern(x), end_x - x);
}

void CellMap::erase_marks() {
  double area = 0;
  for (const Touched& touched : touched_)
    area += 4.0 * static_cast<double>(touched.reach) * static_cast<double>(touched.reach);
  if (area > static_cast<double>(grid_.cells())) touched_.assign(1, {{0, 0}, Grid::max_side});
  for (const auto& [source, steps] : touched_) {
    const auto reach = static_cast<int>(steps);
    for (int y = std::max(0, source.y - reach); y < std::min(grid_.height(), source.y + reach + 1); ++y) {
      load(y, std::max(0, source.x - reach), std::min(grid_.width(), source.x + reach + 1));
    }
  }
  touched_.clear();
  next_mark_ = mark_step;
}

std::uint8_t CellMap::begin_search(int count) {
  if (next_mark_ + count * mark_step > wall) erase_marks();
  return static_cast<std::uint8_t>(std::exchange(next_mark_, next_mark_ + count * mark_step));
}

std::array<Cell, 8> CellMap::offsets() const {
  std::array<Cell, 8> result{};
  std::transform(all_steps.begin(), all_steps.end(), result.begin(),
                 [&](Point step) { return offset(step); });
  return result;
}

Trail CellMap::trail_back(Cell cell, Cell source) const {
  const std::array<Cell, 8> steps = offsets();
  const std::uint8_t* marks = bytes_.data();
  Trail trail;
  while (cell != source) {
    const unsigned entered = marks[cell] & direction_bits;
    trail.push_back(opposite(entered));
    cell -= steps[entered];
  }
  return trail;
}

Path CellMap::path_to(Point goal, Point start) const {
  Trail trail = trail_back(cell(goal), cell(start));
  turn_round(trail);
  return follow(start, trail);
}

}  // namespace mazebench::inline algorithms
