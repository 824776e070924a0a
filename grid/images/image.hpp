// Pixels, and the codecs that read and write them.
#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace mazebench {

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
};

// Throws InputError if a file of that length cannot hold so many pixels.
void check_promised_size(std::int64_t width, std::int64_t height, std::size_t file_bytes,
                         double most_pixels_per_byte);

// By how many bits to shift 16-bit levels. A picture that uses only the lowest of them must not turn black.
int surplus_bits(unsigned highest_level);

// The levels as they are stored, with no gamma or profile applied. Nothing if the bytes are no picture.
std::optional<Image> decode_image(std::string_view bytes);
// The comment in the header of a maze that we write. Its size shows if an editor has scaled the picture
// since.
std::string own_picture_label(int width, int height);
[[noreturn]] void fail_several_frames();

Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_bmp(std::string_view bytes);
Image decode_gif(std::string_view bytes);
Image decode_netpbm(std::string_view bytes);

void encode_png(std::ostream& out, const Image& image);

}  // namespace mazebench
