// A call stack of a chosen size. Its pages are committed as they are used.
#pragma once

#include <cstddef>
#include <functional>

namespace mazebench::inline algorithms {

class MappedStack {
 public:
  // Below the stack lies this much unusable memory, so that an overflow faults.
  static constexpr std::size_t guard_bytes = 1 << 20;

  // A limit on the address space counts the whole of a stack, so under one a stack gets at most an eighth of
  // it.
  static std::size_t fitting(std::size_t bytes);

  explicit MappedStack(std::size_t bytes);
  MappedStack(const MappedStack&) = delete;
  MappedStack& operator=(const MappedStack&) = delete;
  ~MappedStack();

  // The stack grows down towards this address.
  char* bottom() const { return mapping_ + guard_bytes; }
  std::size_t size() const { return size_; }

  // Runs the action on this stack, in the calling thread. Exceptions come through.
  void run(const std::function<void()>& action) const;

 private:
  std::size_t size_;
  char* mapping_;
};

}  // namespace mazebench::inline algorithms
