// Advice to the system about pages of memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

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

// Aligned to a cache line, and if it is large to a huge page. Pages are taken only as they are touched.
std::shared_ptr<void> zeroed_memory(std::size_t bytes, bool on_huge_pages);

// For rows of that width, with a cell of padding at each end. A diagonal frontier steps through memory by the
// stride, give or take one. Near a power of two it would crowd into a few cache sets.
constexpr std::uint32_t padded_stride(int width) {
  const std::uint32_t least = width + 2;
  return least < 512 ? least : (least + 31) / 128 * 128 + 96;
}

// The empty statement keeps g++ from dropping a function that does nothing else.
inline void prefetch_line(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

// Has the system map the pages that begin within this memory, which is quicker than a fault for each. Their
// content stays, and it does no harm if the system cannot.
void fault_in(void* begin, std::size_t bytes);

}  // namespace mazebench::inline common
