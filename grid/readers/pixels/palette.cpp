#include "mazebench/grid/readers/pixels/palette.hpp"

namespace mazebench::readers {

Palette::Palette(const Image& image, Box box) : pixels(box.cells()) {
  for_each_stretch(image, box, [&](Run run, Pixel pixel) {
    const Shade shade(pixel);
    Use& use = uses[shade.colour()];
    use.levels[shade.level] += run.end - run.begin;
    use.pixels += run.end - run.begin;
    use.bounds.add({run.begin, run.y});
    use.bounds.add({run.end - 1, run.y});
    if (!shade.is_vivid() && shade.chroma >= 70) uses[shade.hue].nearly_vivid += run.end - run.begin;
    if (Use& of_hue = uses[shade.hue]; shade.chroma >= Shade::tinted) {
      of_hue.tinted_pixels += run.end - run.begin;
      of_hue.tinted_bounds.add({run.begin, run.y});
      of_hue.tinted_bounds.add({run.end - 1, run.y});
    }
    has_alpha[pixel.alpha / 128] = true;
    if (!shade.is_vivid() && shade.level < 128)
      dark_by_tint[shade.chroma < 40 ? grey : shade.hue] += run.end - run.begin;
  });
}

Histogram Palette::levels_without(Colours left_out) const {
  Histogram sum{};
  for (std::size_t colour = 0; colour < uses.size(); ++colour) {
    for (int level = 0; level < 256 && !left_out[colour]; ++level) sum[level] += uses[colour].levels[level];
  }
  return sum;
}

Colours Palette::hues() const {
  Colours found;
  for (std::size_t hue = red; hue < uses.size(); ++hue) found[hue] = uses[hue].pixels > 0;
  return found;
}

}  // namespace mazebench::readers
