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

std::optional<std::uint64_t> stated_bytes(std::string_view wanted) {
  std::ifstream meminfo("/proc/meminfo");
  for (std::string key; meminfo >> key;) {
    if (std::uint64_t kib = 0; key == wanted && meminfo >> kib) return kib * 1024;
  }
  return std::nullopt;
}

std::uint64_t limit_on(int resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur == RLIM_INFINITY ? unlimited : limit.rlim_cur;
}

std::uint64_t left_to_commit() {
  constexpr int strict = 2;
  int mode = 0;
  std::ifstream("/proc/sys/vm/overcommit_memory") >> mode;
  if (mode != strict) return unlimited;
  const std::uint64_t limit = stated_bytes("CommitLimit:").value_or(unlimited);
  return limit - std::min(limit, stated_bytes("Committed_AS:").value_or(0));
}

}  // namespace

std::optional<ReservationLimit> reservation_limit() {
  static const std::uint64_t at_first = left_to_commit();
  const ReservationLimit least =
      std::min<ReservationLimit>({{limit_on(RLIMIT_AS), "ulimit -v"},
                                  {limit_on(RLIMIT_DATA), "ulimit -d"},
                                  {at_first, "strict overcommit"}},
                                 [](ReservationLimit a, ReservationLimit b) { return a.bytes < b.bytes; });
  return least.bytes == unlimited ? std::nullopt : std::optional(least);
}

std::uint64_t reservable_bytes() {
  return reservation_limit().value_or(ReservationLimit{unlimited, ""}).bytes;
}

std::uint64_t available_memory() {
  return std::min({stated_bytes("MemAvailable:").value_or(unlimited),
                   ControlGroups::own().free_memory().value_or(unlimited), reservable_bytes()});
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
