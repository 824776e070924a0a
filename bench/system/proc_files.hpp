// Reading /proc. All but `stat_fields` take no memory from the allocator, so a signal handler may call them.
#pragma once

#include <fmt/format.h>

#include <array>
#include <functional>
#include <string>
#include <vector>

namespace mazebench::bench {

class ProcPath {
 public:
  template <class... Numbers>
  explicit ProcPath(fmt::format_string<Numbers...> format, Numbers... numbers) {
    fmt::vformat_to_n(text_.data(), text_.size() - 1, format, fmt::make_format_args(numbers...));
  }
  const char* c_str() const { return text_.data(); }

 private:
  std::array<char, 64> text_{};
};

// Pass a lambda by std::ref if it must not allocate.
using NumberVisitor = std::function<void(std::int64_t)>;

// Each shows nothing if the path is gone.
void for_each_numbered_entry(const ProcPath& folder, const NumberVisitor& visit);
void for_each_number_in(const ProcPath& file, const NumberVisitor& visit);

// Those of /proc/N/stat that follow the name, beginning with the state.
std::vector<std::string> stat_fields(int process);

}  // namespace mazebench::bench
