#include "mazebench/grid/readers/arrays/bytes.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <climits>

#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::readers {

std::string from_base64(std::string_view text) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<int, 256> values{};
  values.fill(-1);
  for (int value = 0; value < 64; ++value) values[alphabet[value]] = value;
  std::string bytes;
  unsigned waiting = 0;
  int bits = 0;
  for (const unsigned char c : text) {
    if (values[c] < 0) continue;
    waiting = waiting << 6 | values[c];
    bits += 6;
    if (bits >= 8) bytes += static_cast<char>(waiting >> (bits -= 8));
  }
  return bytes;
}

std::string inflated(std::string_view bytes, std::size_t size) {
  constexpr std::size_t best_ratio = 1032;
  if (size / best_ratio > bytes.size()) fail("the compressed data is cut off");
  if (std::max(size, bytes.size()) > UINT_MAX) fail("the compressed data is past the limit of 4 GiB");
  require_memory(2.0 * static_cast<double>(size), "decoding it");
  std::string plain(size, '\0');
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(plain.data());
  stream.avail_out = size;
  constexpr int with_either_header = MAX_WBITS + 32;
  const bool is_whole =
      inflateInit2(&stream, with_either_header) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!is_whole || stream.avail_out != 0) fail("the compressed data is damaged or cut off");
  return plain;
}

}  // namespace mazebench::readers
