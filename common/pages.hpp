// Advice to the system about pages of memory.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mazebench::inline common {

inline constexpr std::size_t huge_page = 2 << 20;

inline char* align_up(void* address, std::size_t alignment) {
  return static_cast<char*>(address) +
         (alignment - reinterpret_cast<std::uintptr_t>(address) % alignment) % alignment;
}

// Asks for huge pages under memory that is not yet touched. Only whole, aligned ones can be had.
void prefer_huge_pages(void* begin, std::size_t bytes);

// For a whole mapping. Some systems give huge pages unasked.
void prefer_small_pages(void* begin, std::size_t bytes);

// Faults in the pages under memory whose content does not matter yet.
void touch_pages(void* begin, std::size_t bytes);

}  // namespace mazebench::inline common
