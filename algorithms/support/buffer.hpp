// Large working arrays. On a big maze, faulting pages in costs as much as a fast search.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace mazebench {

inline constexpr std::size_t huge_page = 2 << 20;

// Zeroed and aligned to a cache line. Large ones are mapped, on huge pages where the system allows.
std::shared_ptr<void> allocate_zeroed(std::size_t bytes);

// Asks for huge pages under memory that is not yet touched.
void prefer_huge_pages(void* begin, std::size_t bytes);

// Faults in the pages under memory whose content does not matter yet.
void touch_pages(void* begin, std::size_t bytes);

// A fixed array whose elements start as zero bytes.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : memory_(allocate_zeroed(size * sizeof(T))), size_(size) {}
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
