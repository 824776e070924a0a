#include "mazebench/common/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace mazebench::inline common {

void prefer_huge_pages(void* begin, std::size_t bytes) {
  if (bytes < huge_page) return;
  const std::size_t lead = reinterpret_cast<std::uintptr_t>(begin) % getpagesize();
  madvise(static_cast<char*>(begin) - lead, lead + bytes, MADV_HUGEPAGE);
}

void prefer_small_pages(void* begin, std::size_t bytes) { madvise(begin, bytes, MADV_NOHUGEPAGE); }

void touch_pages(void* begin, std::size_t bytes) {
  constexpr std::size_t page = 4096;
  for (std::size_t at = 0; at < bytes; at += page) static_cast<volatile char*>(begin)[at] = 0;
}

}  // namespace mazebench::inline common
