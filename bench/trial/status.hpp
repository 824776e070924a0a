// What can become of a query.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mazebench::bench {

enum class Status : std::uint8_t { ok, wrong, timeout, out_of_memory, stack_overflow, crashed, skipped };

inline constexpr std::array<std::string_view, 7> status_names{
    "ok", "wrong", "timeout", "out_of_memory", "stack_overflow", "crashed", "skipped"};

constexpr std::string_view to_string(Status status) { return status_names[static_cast<std::size_t>(status)]; }

// What --retry can choose: a bit for each status, and one for a case that the machine's load disturbed.
inline constexpr std::size_t disturbed_trouble = status_names.size();
using Troubles = std::bitset<disturbed_trouble + 1>;

inline Troubles trouble_of(Status status) { return Troubles().set(static_cast<std::size_t>(status)); }

struct Verdict {
  Status status = Status::ok;
  std::string reason{};  // with `ok`, a remark

  bool is_ok() const { return status == Status::ok; }
  void add_remark(std::string_view remark) {
    if (!remark.empty()) reason.append(reason.empty() ? "" : "; ").append(remark);
  }
};

// For code that stands between a trial and a solver, and knows what became of it.
struct SolverFault : std::runtime_error {
  SolverFault(Status kind, const std::string& reason) : runtime_error(reason), status(kind) {}

  Status status;
};

}  // namespace mazebench::bench
