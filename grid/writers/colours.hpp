// The colours of our pictures.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "mazebench/grid/image.hpp"

namespace mazebench::inline grid {

inline constexpr Pixel wall_colour{32, 33, 40};
inline constexpr Pixel floor_colour{255, 255, 255};
inline constexpr Pixel path_colour{213, 40, 20};
inline constexpr Pixel start_colour{0, 135, 70};
inline constexpr Pixel goal_colour{130, 30, 170};
// All are light, so that walls and the path stand out.
inline constexpr std::array<Pixel, 8> thread_colours{{{105, 170, 235},
                                                      {250, 195, 75},
                                                      {115, 205, 160},
                                                      {225, 160, 200},
                                                      {170, 150, 235},
                                                      {190, 215, 95},
                                                      {120, 220, 230},
                                                      {200, 170, 135}}};

inline Pixel blend(Pixel a, Pixel b, double share_of_b) {
  const auto mix = [&](int x, int y) { return static_cast<std::uint8_t>(x + (y - x) * share_of_b); };
  return {mix(a.red, b.red), mix(a.green, b.green), mix(a.blue, b.blue)};
}

// From yellow (early or low) through green to blue (late or high). It darkens all the way, so it also reads
// in grey.
inline Pixel scale_colour(double share) {
  constexpr Pixel early{253, 235, 130};
  constexpr Pixel middle{125, 205, 175};
  constexpr Pixel late{85, 135, 220};
  return share < 0.5 ? blend(early, middle, 2 * share) : blend(middle, late, 2 * share - 1);
}

// With each of the shades of a scaled-down wall, these still fit the palette of a GIF.
inline constexpr int order_steps = 24;
inline constexpr int wall_steps = 8;
inline Pixel order_colour(double share) {
  return scale_colour(std::round(share * order_steps) / order_steps);
}

inline std::string css(Pixel colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

inline std::string svg_gradient(std::string_view name) {
  std::string stops;
  for (const double share : {0.0, 0.5, 1.0})
    stops += fmt::format(R"(<stop offset="{}" stop-color="{}"/>)", share, css(scale_colour(share)));
  return fmt::format(R"(<linearGradient id="{}">{}</linearGradient>)", name, stops);
}

// Of the three texts under a scale.
inline constexpr std::array svg_anchors{"start", "middle", "end"};

}  // namespace mazebench::inline grid
