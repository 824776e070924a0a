// Numbers that are stored as bytes, and the wrappings that those bytes come in.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mazebench::readers {

// Of up to eight bytes.
inline std::uint64_t unsigned_at(std::string_view bytes, bool big_endian) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    value = value << 8 | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  return value;
}

// Passes over characters that are not of the alphabet.
std::string from_base64(std::string_view text);

// From zlib or gzip. Throws InputError unless it gives exactly `size` bytes.
std::string inflated(std::string_view bytes, std::size_t size);

}  // namespace mazebench::readers
