// JPEG through libjpeg-turbo. The picture is turned as its camera noted, as viewers show it.
#include <cstdio>
// jpeglib.h needs FILE.
#include <jpeglib.h>

#include <array>
#include <memory>

#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/arrays/bytes.hpp"
#include "mazebench/grid/readers/images/decoders.hpp"
// After jpeglib.h.
#include <jerror.h>

namespace mazebench::readers {
namespace {

[[noreturn]] void report_jpeg_fault(j_common_ptr jpeg) {
  std::array<char, JMSG_LENGTH_MAX> cause{};
  jpeg->err->format_message(jpeg, cause.data());
  fail("the JPEG is damaged or cut off: {}", cause.data());
}

// After most warnings the library would go on with made-up pixels.
void hear_jpeg_message(j_common_ptr jpeg, int level) {
  const int code = jpeg->err->msg_code;
  if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM)
    report_jpeg_fault(jpeg);
}

// Each scan passes over the whole picture, however few bytes it has. Encoders write about ten.
void limit_scans(j_common_ptr jpeg) {
  constexpr int most_scans = 64;
  if (reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number > most_scans)
    fail("the JPEG is past the limit of {} scans", most_scans);
}

// From 1, for upright, to 8. It is an entry of 12 bytes in the first directory of a TIFF structure.
int exif_orientation(std::string_view marker) {
  constexpr std::string_view name("Exif\0\0", 6);
  constexpr std::uint64_t orientation_tag = 0x112;
  if (!marker.starts_with(name)) return 1;
  const std::string_view tiff = marker.substr(name.size());
  const auto number = [&](std::size_t at, std::size_t bytes) {
    return unsigned_at(tiff.substr(std::min(at, tiff.size()), bytes), tiff.starts_with("MM"));
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + 12 * i;
    if (const auto value = number(entry + 8, 2);
        number(entry, 2) == orientation_tag && value >= 1 && value <= 8)
      return static_cast<int>(value);
  }
  return 1;
}

Image upright(const Image& stored, int orientation) {
  const bool is_transposed = orientation >= 5;
  const bool mirrors_x = orientation % 4 >= 2;
  const bool mirrors_y = (orientation - 1) % 4 >= 2;
  Image shown = is_transposed ? Image(stored.height, stored.width) : Image(stored.width, stored.height);
  for (int y = 0; y < shown.height; ++y) {
    for (int x = 0; x < shown.width; ++x) {
      const int column = mirrors_x ? shown.width - 1 - x : x;
      const int row = mirrors_y ? shown.height - 1 - y : y;
      shown.at(x, y) = is_transposed ? stored.at(row, column) : stored.at(column, row);
    }
  }
  return shown;
}

}  // namespace

Image decode_jpeg(std::string_view bytes) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  errors.error_exit = report_jpeg_fault;
  errors.emit_message = hear_jpeg_message;
  jpeg_create_decompress(&jpeg);
  const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> release(
      &jpeg, jpeg_destroy_decompress);
  jpeg_progress_mgr progress{};
  progress.progress_monitor = limit_scans;
  jpeg.progress = &progress;
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xffff);
  jpeg_read_header(&jpeg, TRUE);
  int orientation = 1;
  for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker != nullptr && orientation == 1;
       marker = marker->next)
    orientation = exif_orientation({reinterpret_cast<const char*>(marker->data), marker->data_length});
  // A block of 64 pixels takes at least a bit.
  check_promised_size(jpeg.image_width, jpeg.image_height, bytes.size(), 64 * 8);
  if (jpeg_has_multiple_scans(&jpeg) != 0)
    require_memory((4.0 + 2 * jpeg.num_components) * jpeg.image_width * jpeg.image_height, "decoding it");
  const bool has_inks = jpeg.num_components == 4;
  jpeg.out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
  Image image(jpeg.image_width, jpeg.image_height);
  jpeg_start_decompress(&jpeg);
  for (int y = 0; y < image.height; ++y) {
    auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, y));
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  if (orientation != 1) image = upright(image, orientation);
  if (!has_inks) return image;
  // Adobe's programs, which write most such files, store 255 for no ink.
  const int flip = jpeg.saw_Adobe_marker != 0 ? 0 : 255;
  for (Pixel& pixel : image.pixels) {
    const auto left = [&](int ink) {
      return static_cast<std::uint8_t>((ink ^ flip) * (pixel.alpha ^ flip) / 255);
    };
    pixel = {left(pixel.red), left(pixel.green), left(pixel.blue)};
  }
  return image;
}

}  // namespace mazebench::readers
