#include "mazebench/bench/system/residence.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace mazebench::bench {

Residence find_resident(std::span<char> range) {
  const auto page = static_cast<std::size_t>(getpagesize());
  char* const end = range.data() + range.size();
  std::array<unsigned char, 512> pages{};
  Residence found;
  for (char* at = range.data() - reinterpret_cast<std::uintptr_t>(range.data()) % page; at < end;
       at += pages.size() * page) {
    const std::size_t count = std::min(pages.size(), (end - at + page - 1) / page);
    if (mincore(at, count * page, pages.data()) != 0 || pages == decltype(pages){}) continue;
    for (std::size_t i = 0; i < count; ++i) {
      if ((pages[i] & 1) == 0) continue;
      if (found.bytes == 0) found.lowest = at + i * page;
      found.bytes += static_cast<std::int64_t>(page);
    }
  }
  return found;
}

std::int64_t mapped_bytes(std::span<char> range) {
  const auto page = static_cast<std::size_t>(getpagesize());
  const auto address = reinterpret_cast<std::uintptr_t>(range.data());
  const std::size_t end = (address + range.size() + page - 1) / page;
  // The file has a word for each page, whose top bit says that it is present.
  const int file = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  std::array<std::uint64_t, 128> words{};
  std::size_t present = 0;
  for (std::size_t first = address / page; first < end; first += words.size()) {
    const std::size_t count = std::min(words.size(), end - first);
    if (pread(file, words.data(), 8 * count, static_cast<off_t>(8 * first)) <= 0) break;
    for (std::size_t i = 0; i < count; ++i) present += words[i] >> 63;
  }
  close(file);
  return static_cast<std::int64_t>(present * page);
}

}  // namespace mazebench::bench
