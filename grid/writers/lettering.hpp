// Text in a picture of pixels, so that a colour scale has its numbers.
#pragma once

#include <string_view>

#include "mazebench/grid/image.hpp"
#include "mazebench/grid/point.hpp"

namespace mazebench::inline grid {

// In dots, with the gap after it.
inline constexpr Point letter_size{4, 6};

// A dot is a square of `dot` pixels. It knows numbers, small letters and a few signs.
void draw_text(Image& image, Point corner, std::string_view text, int dot, Pixel colour);

}  // namespace mazebench::inline grid
