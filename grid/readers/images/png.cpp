// PNG through libpng. Its simplified interface would convert the levels.
#include <png.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/grid.hpp"
#include "mazebench/grid/readers/arrays/bytes.hpp"
#include "mazebench/grid/readers/images/decoders.hpp"

namespace mazebench::readers {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes) : size_(bytes.size()), left_(bytes) {
    if (info_ == nullptr) throw std::bad_alloc();
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image read() {
    png_set_read_fn(png_, &left_, [](png_structp png, png_bytep data, std::size_t size) {
      auto& left = *static_cast<std::string_view*>(png_get_io_ptr(png));
      if (left.size() < size) png_error(png, "it ends early");
      left.remove_prefix(left.copy(reinterpret_cast<char*>(data), size));
    });
    // Every chunk but those that hold pixels is passed over, and never unpacked.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    const std::string_view whole = left_;
    png_read_info(png_, info_);
    // An animation has this chunk, of 8 bytes that begin with the number of frames, before its pixels.
    const std::string_view header = whole.substr(0, size_ - left_.size());
    if (const std::size_t at = header.find(std::string_view("\0\0\0\10acTL", 8));
        at != std::string_view::npos && unsigned_at(header.substr(at + 8, 4), true) > 1)
      fail_several_frames();
    const bool has_alpha = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0 ||
                           png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
    const std::int64_t width = png_get_image_width(png_, info_);
    const std::int64_t height = png_get_image_height(png_, info_);
    // Deflate packs at most 1032 bytes into one.
    const int bits = png_get_bit_depth(png_, info_) * png_get_channels(png_, info_);
    check_promised_size(width, height, size_, 1032.0 * 8 / bits);
    const bool is_deep = png_get_bit_depth(png_, info_) == 16;
    png_set_expand(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    if (is_deep && std::endian::native == std::endian::little) png_set_swap(png_);
    Image image(width, height);
    image.has_alpha_channel = has_alpha;
    if (is_deep) {
      read_deep(image);
    } else {
      read_rows(image.pixels.data(), image);
    }
    return image;
  }

 private:
  void read_rows(auto* pixels, const Image& image) {
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int row = 0; row < passes * image.height; ++row) {
      const std::ptrdiff_t y = row % image.height;
      png_read_row(png_, reinterpret_cast<png_bytep>(pixels + y * image.width), nullptr);
    }
  }

  void read_deep(Image& image) {
    require_memory(10.0 * image.width * image.height, "decoding it");
    std::vector<std::array<std::uint16_t, 4>> deep(image.pixels.size());
    read_rows(deep.data(), image);
    image.stored_levels.reserve(deep.size());
    for (const auto& levels : deep) image.stored_levels.push_back(levels[0]);
    unsigned used = 0;
    for (const auto& [red, green, blue, alpha] : deep) used |= red | green | blue;
    const auto narrow = [shift = surplus_bits(used)](int level) {
      return static_cast<std::uint8_t>(level >> shift);
    };
    std::transform(deep.begin(), deep.end(), image.pixels.begin(), [&](const auto& levels) {
      return Pixel{narrow(levels[0]), narrow(levels[1]), narrow(levels[2]),
                   static_cast<std::uint8_t>(levels[3] >> 8)};
    });
  }

  std::size_t size_;
  std::string_view left_;
  png_structp png_ = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp, png_const_charp cause) { fail("the PNG is damaged or cut off: {}", cause); },
      [](png_structp, png_const_charp) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Image decode_png(std::string_view bytes) { return PngReader(bytes).read(); }

}  // namespace mazebench::readers
