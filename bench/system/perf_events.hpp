// The kernel's counters of events, by the names that the tool perf gives them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "mazebench/bench/system/descriptor.hpp"

namespace mazebench::bench {

class PerfEvents {
 public:
  static constexpr std::size_t most = 16;
  using Values = std::array<double, most>;

  // Throws InputError unless it is some machine's event.
  static void require_known(std::string_view name);

  // Counts for the calling thread, and for all threads and processes that descend from it from now on. Throws
  // InputError, naming an event that this machine lacks or does not allow.
  explicit PerfEvents(std::vector<std::string> names);

  const std::vector<std::string>& names() const { return names_; }

  // Since the last call. If there are more events than counters, they take turns and are scaled up.
  Values lap();

 private:
  struct Reading {
    std::uint64_t count, enabled_ns, running_ns;
  };

  std::vector<std::string> names_;
  std::vector<Descriptor> descriptors_;
  std::array<Reading, most> last_{};
};

}  // namespace mazebench::bench
