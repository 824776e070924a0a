// Telling light from dark, also under uneven light and where a thin wall is blurred.
#pragma once

#include "mazebench/grid/maze_file.hpp"

namespace mazebench::readers {

// Pixels for each level.
using Histogram = std::array<std::int64_t, 256>;

int median_of(const Histogram& histogram);

struct LevelRange {
  LevelRange() = default;
  explicit LevelRange(const Histogram& histogram);

  void add(int level) { *this = {std::min(darkest, level), std::max(lightest, level)}; }
  bool has_contrast() const { return lightest - darkest >= 32; }
  // The least level that is light.
  int threshold() const;

  int darkest = 255;
  int lightest = 0;

 private:
  LevelRange(int least, int most) : darkest(least), lightest(most) {}
};

struct Levels {
  std::uint8_t& at(Point p) { return values[static_cast<std::size_t>(p.y) * width + p.x]; }
  int at(Point p) const { return values[static_cast<std::size_t>(p.y) * width + p.x]; }

  int width;
  int height;
  std::vector<std::uint8_t> values;
};

// From blurred thin walls, walls of a second shade, or a grey path.
bool has_much_grey(const Levels& levels, LevelRange range);

Grid light_pixels(const Levels& levels, LevelRange range, const ReadOptions& options);

}  // namespace mazebench::readers
