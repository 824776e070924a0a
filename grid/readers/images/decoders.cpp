#include "mazebench/grid/readers/images/decoders.hpp"

#include <algorithm>
#include <bit>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/grid.hpp"

namespace mazebench::readers {

void check_promised_size(std::int64_t width, std::int64_t height, std::size_t file_bytes,
                         double most_pixels_per_byte) {
  Grid::check_size(width, height);
  if (static_cast<double>(width * height) > static_cast<double>(file_bytes) * most_pixels_per_byte) {
    fail("byte {}: the file is cut off; its header promises {}x{} pixels", file_bytes, width, height);
  }
}

int surplus_bits(unsigned highest_level) {
  return std::max(0, static_cast<int>(std::bit_width(highest_level)) - 8);
}

void fail_several_frames() {
  fail("the picture has several frames, which may be several mazes; save the one that you mean by itself");
}

std::optional<Image> decode_image(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
  if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return decode_gif(bytes);
  if (bytes.starts_with("BM") && bytes.substr(0, 18).find('\0') != std::string_view::npos)
    return decode_bmp(bytes);
  if (bytes.starts_with("\xff\xd8\xff")) return decode_jpeg(bytes);
  if (bytes.size() > 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6' &&
      (trim(bytes.substr(2, 1)).empty() || bytes[2] == '#')) {
    return decode_netpbm(bytes);
  }
  return std::nullopt;
}

}  // namespace mazebench::readers
