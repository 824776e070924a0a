// PBM, PGM and PPM, plain and raw. libnetpbm ends the program on a damaged file, so it cannot serve here.
#include "mazebench/common/text.hpp"
#include "mazebench/grid/grid.hpp"
#include "mazebench/grid/readers/images/decoders.hpp"

namespace mazebench::readers {
namespace {

class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : bytes_(bytes) {}

  int byte() {
    if (at_ == bytes_.size()) fail("byte {}: the image is cut off", at_);
    return static_cast<unsigned char>(bytes_[at_++]);
  }

  // A plain bitmap needs no blanks between its digits, hence the limit.
  std::int64_t number(std::size_t most_digits = 12) {
    for (int c = byte(); c <= ' ' || c == '#'; c = byte()) {
      if (c == '#') at_ = std::min(bytes_.find_first_of("\r\n", at_), bytes_.size());
    }
    const std::string_view ahead = bytes_.substr(--at_, most_digits);
    const std::string_view digits = ahead.substr(0, ahead.find_first_not_of("0123456789"));
    const auto value = to_integer(digits);
    if (!value) fail("byte {}: expected a number, found {}", at_ + 1, in_quotes(ahead.substr(0, 1)));
    at_ += digits.size();
    return *value;
  }

  // One blank ends it, and a comment may stand before that.
  void end_header() {
    if (byte() != '#') return;
    for (int c = byte(); c != '\n' && c != '\r';) c = byte();
  }

  std::size_t position() const { return at_; }

 private:
  std::string_view bytes_;
  std::size_t at_ = 2;
};

}  // namespace

Image decode_netpbm(std::string_view bytes) {
  const int kind = (bytes[1] - '1') % 3;
  const bool is_bitmap = kind == 0;
  const bool is_raw = bytes[1] >= '4';
  Cursor cursor(bytes);
  const std::int64_t width = cursor.number();
  const std::int64_t height = cursor.number();
  const std::int64_t white = is_bitmap ? 1 : cursor.number();
  if (white < 1 || white > 65535)
    fail("byte {}: the top grey level must be from 1 to 65535", cursor.position());
  check_promised_size(width, height, bytes.size(), is_bitmap && is_raw ? 8 : 1);
  if (is_raw) cursor.end_header();

  int packed = 0;
  const auto sample = [&](int x) -> std::int64_t {
    if (!is_raw) return cursor.number(is_bitmap ? 1 : 12);
    if (is_bitmap) {
      if (x % 8 == 0) packed = cursor.byte();
      return packed >> (7 - x % 8) & 1;
    }
    const int high = white > 255 ? cursor.byte() : 0;
    return high << 8 | cursor.byte();
  };
  // Of 16 bits, only the lowest may be in use.
  std::int64_t top = white;
  if (white > 255) {
    const Cursor at_first = cursor;
    unsigned used = 0;
    for (std::int64_t i = 0; i < width * height * (kind == 2 ? 3 : 1); ++i) used |= sample(0);
    top = std::min<std::int64_t>(white, (256 << std::min(8, surplus_bits(used))) - 1);
    cursor = at_first;
  }
  Image image(width, height);
  const auto level = [&](int x) {
    const std::int64_t value = sample(x);
    if (value > white) fail("byte {}: level {} is above the top level {}", cursor.position(), value, white);
    if (kind == 1 && white != 255) image.stored_levels.push_back(static_cast<std::uint16_t>(value));
    return static_cast<std::uint8_t>((is_bitmap ? 1 - value : value) * 255 / top);
  };
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      image.at(x, y) = kind == 2 ? Pixel{level(x), level(x), level(x)} : Pixel::grey(level(x));
  }
  if (trim(bytes.substr(cursor.position())).starts_with(bytes.substr(0, 2))) fail_several_frames();
  return image;
}

}  // namespace mazebench::readers
