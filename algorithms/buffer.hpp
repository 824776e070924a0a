// The large working arrays of the built-in solvers, for any solver that wants the same.
//
// On a big maze, faulting pages in costs as much as a fast search. A Buffer of 1 MiB or more is aligned so
// that all of it can lie on huge pages, and only the pages that are touched count as the solver's memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace mazebench {

// Touching one byte of a huge page takes, and clears, all its 2 MiB. So an array that is used only here and
// there is smaller and quicker on small pages.
enum class Pages : std::uint8_t { huge, small };

namespace detail {
std::shared_ptr<void> allocate_zeroed(std::size_t bytes, Pages pages);
}

// A fixed array whose elements start as zero bytes. It is aligned to a cache line.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size, Pages pages = Pages::huge)
      : memory_(detail::allocate_zeroed(size * sizeof(T), pages)), size_(size) {}
  Buffer(Buffer&&) noexcept = default;
  Buffer& operator=(Buffer&&) noexcept = default;

  std::size_t size() const { return size_; }
  T* data() { return static_cast<T*>(memory_.get()); }
  const T* data() const { return static_cast<const T*>(memory_.get()); }
  T& operator[](std::size_t i) { return data()[i]; }
  const T& operator[](std::size_t i) const { return data()[i]; }

 private:
  std::shared_ptr<void> memory_;
  std::size_t size_ = 0;
};

}  // namespace mazebench
