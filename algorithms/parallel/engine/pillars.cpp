#include "mazebench/algorithms/parallel/engine/pillars.hpp"

#include <bit>
#include <numeric>

namespace mazebench::inline algorithms {
namespace {

using Word = std::uint64_t;
constexpr Word even_columns = 0x5555'5555'5555'5555;

}  // namespace

std::optional<NodeLayout> guess_rooms(const Grid& grid, const Bands& columns, const Bands& rows,
                                      double most_flaws) {
  constexpr int sampled_rows = 16;
  if (columns.count() < 2 || rows.count() < 2) return std::nullopt;
  const int step = 2 * std::max(1, rows.count() / 2 / sampled_rows);
  const int pillars = (rows.count() + step - 1) / step * (columns.count() / 2);
  std::int64_t fewest = static_cast<std::int64_t>(most_flaws * pillars) + 1;
  std::optional<NodeLayout> best;
  for (int x = 0; x < 2 && fewest > 0; ++x) {
    const std::vector<Word> mask = columns.merges_any()
                                       ? columns.first_lines(x, 2)
                                       : std::vector<Word>(grid.words_per_row(), even_columns << x);
    for (int y = 0; y < 2; ++y) {
      std::int64_t flaws = 0;
      for (int band = y; band < rows.count() && flaws < fewest; band += step) {
        const Word* row = grid.row(rows.first(band));
        for (std::size_t i = 0; i < mask.size(); ++i)
          flaws += (row[i] & mask[i]) == 0 ? 0 : std::popcount(row[i] & mask[i]);
      }
      if (flaws >= fewest) continue;
      fewest = flaws;
      best = {{1 - x, 1 - y}, 2};
    }
  }
  return best;
}

void add_flaws(const BandGrid& grid, NodeLayout layout, int first_row, int end_row,
               std::vector<Point>& flaws) {
  const Word pillars = even_columns << (1 - layout.origin.x);
  for (int y = first_row + int{first_row % 2 == layout.origin.y}; y < end_row; y += 2) {
    const std::span row(grid.row(y), grid.words_per_row());
    if ((std::reduce(row.begin(), row.end(), Word{0}, std::bit_or()) & pillars) == 0) continue;
    for (int word = 0; word < std::ssize(row); ++word) {
      for (Word open = row[word] & pillars; open != 0; open &= open - 1)
        flaws.push_back({64 * word + std::countr_zero(open), y});
    }
  }
}

NodeLayout flawless_layout(const Grid& grid, Probe* probe) {
  const BandGrid cells(grid);
  const std::optional<NodeLayout> rooms = guess_rooms(grid, cells.columns(), cells.rows(), 0);
  return rooms && with_probe(probe, [&](auto& any) { return find_flaws(cells, *rooms, 0, any); })
             ? *rooms
             : NodeLayout{};
}

bool has_diagonal_gap(const BandGrid& grid, NodeLayout layout) {
  Word gaps = 0;
  for (int y = layout.origin.y; y < grid.height(); y += 2) {
    const Word* above = grid.row(y - 1);
    const Word* row = grid.row(y);
    const Word* below = grid.row(y + 1);
    for (int i = 0; i < grid.words_per_row(); ++i) {
      const Word open_beside = row[i] << 1 | row[i - 1] >> 63 | row[i] >> 1 | row[i + 1] << 63;
      gaps |= ~row[i] & open_beside & (above[i] | below[i]);
    }
  }
  return (gaps & even_columns << layout.origin.x) != 0;
}

}  // namespace mazebench::inline algorithms
