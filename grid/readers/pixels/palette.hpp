// The colours that a picture uses.
#pragma once

#include <bitset>

#include "mazebench/grid/readers/pixels/colours.hpp"
#include "mazebench/grid/readers/pixels/levels.hpp"
#include "mazebench/grid/runs.hpp"

namespace mazebench::readers {

using Colours = std::bitset<colour_names.size()>;

// Pixels come in long runs of one value, so each run is looked at once.
void for_each_stretch(const Image& image, Box box, const auto& visit) {
  for (int y = box.first.y; y <= box.last.y; ++y) {
    for (int x = box.first.x, end = x; x <= box.last.x; x = end) {
      while (end <= box.last.x && image.at(end, y) == image.at(x, y)) ++end;
      visit(Run{y, x, end}, image.at(x, y));
    }
  }
}

Grid pixels_where(const Image& image, const auto& holds) {
  Grid grid(image.width, image.height);
  for_each_stretch(image, Box::of(grid), [&](Run run, Pixel pixel) {
    if (holds(pixel)) set_run(grid, run, true);
  });
  return grid;
}

// How much a part of the picture has of each colour.
struct Palette {
  struct Use {
    Histogram levels{};
    std::int64_t pixels = 0;
    Box bounds{};
    std::int64_t nearly_vivid = 0;  // further pixels of this hue
    // With the pale and the dull ones.
    std::int64_t tinted_pixels = 0;
    Box tinted_bounds{};
  };

  Palette(const Image& image, Box box);

  Histogram levels_without(Colours left_out) const;
  Colours hues() const;

  std::int64_t pixels;
  std::array<Use, colour_names.size()> uses{};
  // Pixels that are dark and not vivid. Those with a tint may be the blurred edge of that colour.
  std::array<std::int64_t, colour_names.size()> dark_by_tint{};
  std::array<bool, 2> has_alpha{};  // transparent, opaque
};

}  // namespace mazebench::readers
