#include "mazebench/common/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace mazebench::inline common {

void prefer_huge_pages(void* begin, std::size_t bytes) {
  if (bytes < huge_page) return;
  const std::size_t lead = reinterpret_cast<std::uintptr_t>(begin) % getpagesize();
  madvise(static_cast<char*>(begin) - lead, lead + bytes, MADV_HUGEPAGE);
}

void prefer_small_pages(void* begin, std::size_t bytes) { madvise(begin, bytes, MADV_NOHUGEPAGE); }

std::shared_ptr<void> zeroed_memory(std::size_t bytes, bool on_huge_pages) {
  constexpr std::size_t cache_line = 64;
  // One huge page costs as much as about 900 KiB of small ones.
  if (bytes < huge_page / 2) {
    void* block = std::calloc(bytes + cache_line, 1);
    if (block == nullptr) throw std::bad_alloc();
    return {align_up(block, cache_line), [block](void*) { std::free(block); }};
  }
  const std::size_t mapped = bytes + 2 * huge_page;
  void* region = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (region == MAP_FAILED) throw std::bad_alloc();
  on_huge_pages ? prefer_huge_pages(align_up(region, huge_page), bytes + huge_page / 2)
                : prefer_small_pages(region, mapped);
  return {align_up(region, huge_page), [region, mapped](void*) { munmap(region, mapped); }};
}

void fault_in(void* begin, std::size_t bytes) {
  constexpr int populate_write = 23;  // of Linux 5.14; older headers lack its name
  constexpr std::size_t least_bytes = 16 << 10;
  char* const first = align_up(begin, getpagesize());
  if (bytes >= least_bytes)
    madvise(first, std::max<std::ptrdiff_t>(0, static_cast<char*>(begin) + bytes - first), populate_write);
}

}  // namespace mazebench::inline common
