// A content hash that is the same on every machine. It detects change; it is not cryptographic.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace mazebench::inline common {

class Hash {
 public:
  Hash& add(std::uint64_t word) {
    // SplitMix64's last step. Stored hashes depend on it.
    word ^= state_;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    state_ = (word ^ word >> 31) + 1;
    return *this;
  }

  Hash& add(std::string_view bytes) {
    add(bytes.size());
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      word = word << 8 | static_cast<unsigned char>(bytes[i]);
      if (i % 8 == 7) add(word);
    }
    return add(word);
  }

  std::uint64_t value() const { return state_; }
  std::string hex() const { return fmt::format("{:016x}", state_); }

 private:
  std::uint64_t state_ = 1;
};

}  // namespace mazebench::inline common
