#include "mazebench/algorithms/parallel/engine/band_grid.hpp"

#include <algorithm>
#include <bit>

namespace mazebench::inline algorithms {
namespace {

using Word = std::uint64_t;

// Moves the bits of a word that a mask picks down to its low end, in order. Each must move by the number of
// unpicked bits below it. Round i moves those for which that number has bit i set, so six rounds do it, and
// which bits move in which round depends on the mask alone (Warren, Hacker's Delight, 2nd edition, section
// 7-4).
class BitPicker {
 public:
  explicit BitPicker(Word mask) : mask_(mask) {
    int count = 0;
    for (Word left = mask; left != 0; left &= left - 1, ++count) {
      int place = std::countr_zero(left);
      const int distance = place - count;
      for (int round = 0; round < 6; ++round) {
        if ((distance >> round & 1) == 0) continue;
        movers_[round] |= Word{1} << place;
        place -= 1 << round;
      }
    }
    count_ = count;
  }

  int count() const { return count_; }

  Word pick(Word bits) const {
    bits &= mask_;
    for (int round = 0; round < 6; ++round)
      bits = (bits & ~movers_[round]) | (bits & movers_[round]) >> (1 << round);
    return bits;
  }

 private:
  Word mask_;
  std::array<Word, 6> movers_{};
  int count_;
};

}  // namespace

Bands::Bands(std::vector<int> firsts)
    : count_(static_cast<int>(firsts.size()) - 1), firsts_(std::move(firsts)) {}

Bands Bands::of_rows(const Grid& grid) {
  std::vector<int> firsts{0};
  for (int y = 1; y < grid.height(); ++y) {
    if (!std::equal(grid.row(y), grid.row(y) + grid.words_per_row(), grid.row(y - 1))) firsts.push_back(y);
  }
  firsts.push_back(grid.height());
  return Bands(std::move(firsts));
}

Bands Bands::of_columns(const Grid& grid, const Bands& rows) {
  // Bit x is set once some row differs between columns x - 1 and x.
  std::vector<Word> differs(grid.words_per_row());
  differs[0] = 1;
  if (grid.width() % 64 != 0) differs.back() |= ~Word{0} << grid.width() % 64;
  const auto all_differ = [&] {
    return std::all_of(differs.begin(), differs.end(), [](Word word) { return ~word == 0; });
  };
  for (int band = 0; band < rows.count(); ++band) {
    const Word* row = grid.row(rows.first(band));
    for (std::ptrdiff_t i = 0; i < std::ssize(differs); ++i)
      differs[i] |= row[i] ^ (row[i] << 1 | row[i - 1] >> 63);
    if (band % 16 == 15 && all_differ()) break;
  }
  std::vector<int> firsts;
  firsts.reserve(grid.width() + 1);
  for (int x = 0; x < grid.width(); ++x) {
    if ((differs[x / 64] >> x % 64 & 1) != 0) firsts.push_back(x);
  }
  firsts.push_back(grid.width());
  return Bands(std::move(firsts));
}

int Bands::band_of(int line) const {
  if (firsts_.empty()) return line;
  return static_cast<int>(std::upper_bound(firsts_.begin(), firsts_.end(), line) - firsts_.begin()) - 1;
}

std::vector<Word> Bands::first_lines(int band, int step) const {
  std::vector<Word> bits((first(count_) + 63) / 64);
  for (; band < count_; band += step) bits[first(band) / 64] |= Word{1} << first(band) % 64;
  return bits;
}

BandGrid::BandGrid(const Grid& grid, Bands columns, Bands rows)
    : grid_(&grid), columns_(std::move(columns)), rows_(std::move(rows)) {
  if (columns_.merges_any())
    copy_ = Buffer<Word>(2 + static_cast<std::size_t>(height() + 2) * (words_per_row() + 1));
}

void BandGrid::copy_rows(int first_row, int end_row) {
  const std::vector<Word> masks = columns_.first_lines(0, 1);
  int column = 0;
  for (std::size_t word = 0; word < masks.size(); ++word) {
    const BitPicker picker(masks[word]);
    if (picker.count() == 0) continue;
    const int shift = column % 64;
    for (int y = first_row; y < end_row; ++y) {
      const Word bits = picker.pick(grid_->row(rows_.first(y))[word]);
      Word* const target = const_cast<Word*>(row(y)) + column / 64;
      target[0] |= bits << shift;
      if (shift + picker.count() > 64) target[1] |= bits >> (64 - shift);
    }
    column += picker.count();
  }
}

}  // namespace mazebench::inline algorithms
