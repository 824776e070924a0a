// The few colours that a reader tells apart.
#pragma once

#include <algorithm>
#include <array>

#include "mazebench/grid/readers/images/decoders.hpp"

namespace mazebench::readers {

enum Colour : std::uint8_t { black, grey, white, red, yellow, green, cyan, blue, magenta };
inline constexpr std::array<std::string_view, 9> colour_names{"black", "grey", "white", "red",    "yellow",
                                                              "green", "cyan", "blue",  "magenta"};

// A pixel as it looks on white paper.
struct Shade {
  // With less, a pixel counts as black, grey or white.
  static constexpr int vivid = 100;
  static constexpr int tinted = 50;

  explicit Shade(Pixel pixel) {
    const auto blend = [&](int own) {
      return pixel.alpha == 255 ? own : 255 - (255 - own) * pixel.alpha / 255;
    };
    const int r = blend(pixel.red);
    const int g = blend(pixel.green);
    const int b = blend(pixel.blue);
    const auto [least, most] = std::minmax({r, g, b});
    level = (299 * r + 587 * g + 114 * b) / 1000;
    chroma = most - least;
    if (chroma == 0) return;
    const int degrees = most == r   ? (360 + 60 * (g - b) / chroma) % 360
                        : most == g ? 120 + 60 * (b - r) / chroma
                                    : 240 + 60 * (r - g) / chroma;
    constexpr std::array ends{20, 70, 165, 195, 265, 335};
    hue = static_cast<Colour>(red + (std::upper_bound(ends.begin(), ends.end(), degrees) - ends.begin()) % 6);
  }

  bool is_vivid() const { return chroma >= vivid; }
  Colour colour() const { return is_vivid() ? hue : level < 85 ? black : level < 225 ? grey : white; }

  int level;  // of light, from 0 to 255
  int chroma;
  Colour hue = grey;
};

}  // namespace mazebench::readers
