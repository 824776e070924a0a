#include "mazebench/algorithms/support/buffer.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

namespace mazebench {
namespace {

constexpr std::size_t cache_line = 64;

char* align_up(void* address, std::size_t alignment) {
  return static_cast<char*>(address) +
         (alignment - reinterpret_cast<std::uintptr_t>(address) % alignment) % alignment;
}

}  // namespace

void prefer_huge_pages(void* begin, std::size_t bytes) {
  const auto skipped = static_cast<std::size_t>(align_up(begin, huge_page) - static_cast<char*>(begin));
  if (bytes < skipped + huge_page) return;
  madvise(align_up(begin, huge_page), (bytes - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
}

void touch_pages(void* begin, std::size_t bytes) {
  constexpr std::size_t page = 4096;
  for (std::size_t at = 0; at < bytes; at += page) static_cast<volatile char*>(begin)[at] = 0;
}

std::shared_ptr<void> allocate_zeroed(std::size_t bytes) {
  // One huge page costs as much as about 900 KiB of small ones.
  if (bytes < huge_page / 2) {
    void* block = std::calloc(bytes + cache_line, 1);
    if (block == nullptr) throw std::bad_alloc();
    return {align_up(block, cache_line), [block](void*) { std::free(block); }};
  }
  const std::size_t mapped = bytes + 2 * huge_page;
  void* region = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (region == MAP_FAILED) throw std::bad_alloc();
  prefer_huge_pages(align_up(region, huge_page), bytes + huge_page / 2);
  return {align_up(region, huge_page), [region, mapped](void*) { munmap(region, mapped); }};
}

}  // namespace mazebench
