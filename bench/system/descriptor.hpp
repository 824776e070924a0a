// An open file, and errors from system calls.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace mazebench::bench {

[[noreturn]] inline void throw_system_error(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

class Descriptor {
 public:
  Descriptor() = default;
  // Takes the result of a call that opens something, and throws if that failed.
  Descriptor(int number, const std::string& what) : number_(number) {
    if (number < 0) throw_system_error(what);
  }
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }

  void write_all(std::string_view bytes, const std::string& what) const {
    while (!bytes.empty()) {
      const ssize_t count = write(number_, bytes.data(), bytes.size());
      if (count < 0 && errno != EINTR) throw_system_error(what);
      if (count > 0) bytes.remove_prefix(count);
    }
  }

 private:
  int number_ = -1;
};

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("cannot make a pipe");
    from = Descriptor(ends[0], "pipe");
    to = Descriptor(ends[1], "pipe");
  }

  Descriptor from;
  Descriptor to;
};

}  // namespace mazebench::bench
