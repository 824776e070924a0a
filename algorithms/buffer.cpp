#include "mazebench/algorithms/buffer.hpp"

#include <sys/mman.h>

#include <cstdlib>

#include "mazebench/common/pages.hpp"

namespace mazebench {

std::shared_ptr<void> detail::allocate_zeroed(std::size_t bytes, Pages pages) {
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
  pages == Pages::huge ? prefer_huge_pages(align_up(region, huge_page), bytes + huge_page / 2)
                       : prefer_small_pages(region, mapped);
  return {align_up(region, huge_page), [region, mapped](void*) { munmap(region, mapped); }};
}

}  // namespace mazebench
