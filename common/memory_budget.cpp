#include "mazebench/common/memory_budget.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "mazebench/common/control_group.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::inline common {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t free_memory() {
  std::ifstream meminfo("/proc/meminfo");
  for (std::string key; meminfo >> key;) {
    if (std::uint64_t kib = 0; key == "MemAvailable:" && meminfo >> kib) return kib * 1024;
  }
  return unlimited;
}

}  // namespace

std::optional<std::uint64_t> address_space_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  return limit.rlim_cur == RLIM_INFINITY ? std::nullopt : std::optional(limit.rlim_cur);
}

std::uint64_t available_memory() {
  return std::min({free_memory(), ControlGroups::own().free_memory().value_or(unlimited),
                   address_space_limit().value_or(unlimited)});
}

void require_memory(double bytes, std::string_view what) {
  constexpr double not_worth_asking = 16 << 20;
  if (bytes < not_worth_asking) return;
  const auto available = static_cast<double>(available_memory());
  if (bytes > available) {
    fail("{} needs about {} of memory, and {} is available", what, format_bytes(bytes),
         format_bytes(available));
  }
}

}  // namespace mazebench::inline common
