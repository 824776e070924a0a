// From a picture's bytes to its pixels.
#pragma once

#include <optional>
#include <string_view>

#include "mazebench/grid/image.hpp"

namespace mazebench::readers {

// Throws InputError if a file of that length cannot hold so many pixels.
void check_promised_size(std::int64_t width, std::int64_t height, std::size_t file_bytes,
                         double most_pixels_per_byte);

// By how many bits to shift 16-bit levels. A picture that uses only the lowest of them must not turn black.
int surplus_bits(unsigned highest_level);

// The levels as they are stored, with no gamma or profile applied. Nothing if the bytes are no picture.
std::optional<Image> decode_image(std::string_view bytes);
[[noreturn]] void fail_several_frames();

Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_bmp(std::string_view bytes);
Image decode_gif(std::string_view bytes);
Image decode_netpbm(std::string_view bytes);

}  // namespace mazebench::readers
