// Pixels, as they are read from a picture or written to one.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mazebench::inline grid {

struct Pixel {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  static constexpr Pixel grey(std::uint8_t level) { return {level, level, level}; }
  friend bool operator==(Pixel, Pixel) = default;
};

struct Image {
  // All black. Throws InputError past the grid limits, or if it does not fit in memory.
  Image(std::int64_t columns, std::int64_t rows);

  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  Pixel at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }

  int width;
  int height;
  std::vector<Pixel> pixels;
  bool has_alpha_channel = false;
  // If the file's levels do not run to 255: each pixel's first channel, as it is stored.
  std::vector<std::uint16_t> stored_levels;
};

// The comment in the header of a maze that we write. Its size shows if an editor has scaled the picture
// since.
std::string own_picture_label(int width, int height);

}  // namespace mazebench::inline grid
