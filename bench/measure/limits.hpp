// The time and memory that a solver may take, and what is said when it takes more.
#pragma once

#include <optional>

#include "mazebench/bench/trial/trial.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {

struct Limits {
  double timeout_s = 0;
  std::int64_t memory_bytes = 0;  // 0 for none
  std::int64_t stack_bytes = 0;
  std::optional<double> prepare_timeout_s{};

  double seconds_for(Stage stage) const {
    // An interpreter may need longer to start than a small maze is allowed.
    if (stage == Stage::launch) return std::max(10.0, seconds_for(Stage::preparation));
    const bool prepares = stage == Stage::preparation || stage == Stage::building;
    return prepares ? prepare_timeout_s.value_or(timeout_s) : timeout_s;
  }
};

inline std::string timeout_reason(const Limits& limits, Stage stage) {
  return fmt::format("passed the time-out of {} s", limits.seconds_for(stage));
}
inline std::string memory_reason(std::int64_t limit) {
  return "passed the memory limit of " + format_bytes(static_cast<double>(limit));
}

}  // namespace mazebench::bench
