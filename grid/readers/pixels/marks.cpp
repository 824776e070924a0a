#include "mazebench/grid/readers/pixels/marks.hpp"

#include "mazebench/grid/regions.hpp"

namespace mazebench::readers {
namespace {

// None unless all of this colour lies in one or two small spots.
std::vector<Mark> spots_of(const Image& image, const Palette& palette, Colour colour) {
  const Palette::Use& use = palette.uses[colour];
  const int longest = std::max(1, std::max(image.width, image.height) / 3);
  // A pale or dull spot counts if it is solid.
  if (use.tinted_pixels >= 9 && use.tinted_bounds.longer_side() <= longest &&
      2 * use.tinted_pixels >= use.tinted_bounds.cells() && 4 * use.pixels < use.tinted_pixels)
    return {{use.tinted_bounds, colour}};
  if (use.pixels == 0 || 8 * use.pixels > palette.pixels + 8) return {};
  // Noise lifts a few pixels of a dull wall or paper over the limit.
  const bool is_noisy = std::any_of(palette.uses.begin(), palette.uses.end(),
                                    [](auto& any) { return any.pixels > 0 && any.nearly_vivid > 0; });
  if (use.nearly_vivid > 4 * use.pixels || (is_noisy && use.pixels < 9)) return {};
  std::vector<Mark> spots;
  std::int64_t in_spots = 0;
  const auto is_spot = [&](Box bounds, std::int64_t pixels) {
    return bounds.longer_side() <= longest && 8 * pixels >= bounds.cells();
  };
  if (is_spot(use.bounds, use.pixels)) return {{use.bounds, colour}};
  for_each_region(pixels_where(image, [&](Pixel pixel) { return Shade(pixel).colour() == colour; }),
                  Moves::eight, [&](const Region& region) {
                    // A stretch of a drawn path is long and thin.
                    const bool is_round = region.bounds.longer_side() <=
                                          3 * std::min(region.bounds.width(), region.bounds.height());
                    if (10 * region.cells < use.pixels || !is_round || !is_spot(region.bounds, region.cells))
                      return;
                    spots.push_back({region.bounds, colour});
                    in_spots += region.cells;
                  });
  return spots.size() <= 2 && 10 * in_spots >= 9 * use.pixels ? spots : std::vector<Mark>{};
}

}  // namespace

Colours Marks::colours() const {
  Colours found;
  for (const Mark& mark : {start, goal}) found[mark.colour] = found[mark.colour] || !mark.bounds.empty();
  return found;
}

Marks find_marks(const Image& image, const Palette& palette, Colours walls) {
  Marks marks;
  std::vector<Mark> all;
  for (const Colour colour : {green, yellow, cyan, blue, magenta, red}) {
    const std::vector<Mark> spots = walls[colour] ? std::vector<Mark>{} : spots_of(image, palette, colour);
    all.insert(all.end(), spots.begin(), spots.end());
    if (spots.size() == 1 && (colour == green || colour == red))
      (colour == green ? marks.start : marks.goal) = spots[0];
  }
  if (all.size() == 2) marks = {all[0], all[1]};
  // The picture must have walls and floor without them.
  return LevelRange(palette.levels_without(marks.colours())).has_contrast() ? marks : Marks{};
}

}  // namespace mazebench::readers
