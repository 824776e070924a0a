// Windows bitmaps: palettes, run lengths and direct colour. No small library for them is packaged by both
// Debian and conda-forge, and a large one would slow the start of every worker.
#include <algorithm>
#include <array>
#include <bit>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/images/decoders.hpp"

namespace mazebench::readers {
namespace {

class BmpReader {
 public:
  explicit BmpReader(std::string_view bytes) : bytes_(bytes) {
    if (header_size_ < 40) fail("byte 15: OS/2 bitmaps are not read; save the maze as PNG");
    const bool known_depth =
        is_direct() ? depth_ == 16 || depth_ == 24 || depth_ == 32 : std::has_single_bit(depth_);
    const bool known_packing = packing_ == plain || (packing_ == runs_of_8 && depth_ == 8) ||
                               (packing_ == runs_of_4 && depth_ == 4) || (has_masks() && is_direct());
    if (!known_depth || !known_packing)
      fail("byte 29: a BMP of {} bits with compression {} is not read", depth_, packing_);
    if (depth_ == 16) masks_ = {0x7c00, 0x03e0, 0x001f, 0};
    if (has_masks()) masks_ = {number(54, 4), number(58, 4), number(62, 4), 0};
    // The longer headers have a mask for alpha, which holds also where the colours have their usual places.
    if (packing_ == alpha_bit_fields || (header_size_ >= 56 && (has_masks() || depth_ == 32)))
      masks_[3] = number(66, 4);
  }

  Image read() const {
    const std::int64_t width = static_cast<std::int32_t>(number(18, 4));
    const bool has_runs = packing_ == runs_of_8 || packing_ == runs_of_4;
    // Runs can skip any number of pixels in a few bytes.
    check_promised_size(width, std::abs(signed_height_), bytes_.size(), has_runs ? 4096 : 8.0 / depth_);
    Image image(width, std::abs(signed_height_));
    has_runs ? read_runs(image) : read_rows(image);
    // Many programs declare alpha, and leave it 0.
    if (std::all_of(image.pixels.begin(), image.pixels.end(), [](Pixel pixel) { return pixel.alpha == 0; })) {
      for (Pixel& pixel : image.pixels) pixel.alpha = 255;
    }
    return image;
  }

 private:
  enum Packing : std::uint8_t { plain, runs_of_8, runs_of_4, bit_fields, alpha_bit_fields = 6 };

  bool is_direct() const { return depth_ > 8; }
  bool has_masks() const { return packing_ == bit_fields || packing_ == alpha_bit_fields; }

  std::uint32_t number(std::size_t offset, std::size_t size) const {
    if (offset + size > bytes_.size()) fail("byte {}: the BMP is cut off", bytes_.size());
    std::uint32_t value = 0;
    while (size-- > 0) value = value << 8 | static_cast<unsigned char>(bytes_[offset + size]);
    return value;
  }

  // The i-th pixel of those that are packed from `offset` on.
  Pixel pixel(std::size_t offset, std::size_t i) const {
    const std::size_t bit = i * depth_;
    const std::uint32_t value = number(offset + bit / 8, (depth_ + 7) / 8);
    return is_direct() ? colour_of(value)
                       : from_palette(value >> (8 - depth_ - bit % 8) & ((1U << depth_) - 1));
  }

  Pixel from_palette(std::size_t index) const { return colour_of(number(14 + header_size_ + 4 * index, 4)); }

  Pixel colour_of(std::uint32_t value) const {
    const auto channel = [&](std::uint64_t mask) {
      return static_cast<std::uint8_t>(mask == 0 ? 255 : (value & mask) * 255 / mask);
    };
    return {channel(masks_[0]), channel(masks_[1]), channel(masks_[2]), channel(masks_[3])};
  }

  void put(Image& image, std::int64_t x, std::int64_t row, Pixel colour) const {
    if (x >= image.width || row >= image.height) return;
    image.at(static_cast<int>(x), static_cast<int>(signed_height_ < 0 ? row : image.height - 1 - row)) =
        colour;
  }

  void read_rows(Image& image) const {
    const std::size_t stride = (static_cast<std::size_t>(image.width) * depth_ + 31) / 32 * 4;
    for (int row = 0; row < image.height; ++row) {
      for (int x = 0; x < image.width; ++x) put(image, x, row, pixel(data_ + row * stride, x));
    }
  }

  void read_runs(Image& image) const {
    enum Escape : std::uint8_t { end_of_row, end_of_image, jump };
    std::fill(image.pixels.begin(), image.pixels.end(), from_palette(0));
    std::int64_t x = 0;
    std::int64_t row = 0;
    for (std::size_t at = data_; row < image.height;) {
      const std::uint32_t count = number(at, 1);
      const std::uint32_t code = number(at + 1, 1);
      at += 2;
      if (count > 0) {
        for (std::uint32_t i = 0; i < count; ++i) put(image, x++, row, pixel(at - 1, i % (8 / depth_)));
      } else if (code == end_of_row) {
        x = 0;
        ++row;
      } else if (code == end_of_image) {
        return;
      } else if (code == jump) {
        x += number(at++, 1);
        row += number(at++, 1);
      } else {
        for (std::uint32_t i = 0; i < code; ++i) put(image, x++, row, pixel(at, i));
        at += (std::size_t{code} * depth_ + 15) / 16 * 2;
      }
    }
  }

  std::string_view bytes_;
  std::size_t data_ = number(10, 4);
  std::size_t header_size_ = number(14, 4);
  // Negative where the rows run from the top down.
  std::int64_t signed_height_ = static_cast<std::int32_t>(number(22, 4));
  std::uint32_t depth_ = number(28, 2);
  std::uint32_t packing_ = number(30, 4);
  std::array<std::uint32_t, 4> masks_{0xff0000, 0xff00, 0xff, 0};
};

}  // namespace

Image decode_bmp(std::string_view bytes) { return BmpReader(bytes).read(); }

}  // namespace mazebench::readers
