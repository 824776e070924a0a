#include "mazebench/algorithms/buffer.hpp"

#include "mazebench/common/pages.hpp"

namespace mazebench {

std::shared_ptr<void> detail::allocate_zeroed(std::size_t bytes, Pages pages) {
  return zeroed_memory(bytes, pages == Pages::huge);
}

}  // namespace mazebench
