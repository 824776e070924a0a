#include "mazebench/bench/run/timeouts.hpp"

namespace mazebench::bench {

void Timeouts::note(const Row& row) {
  if (row.status != Status::timeout) return;
  const Series series{row.set, row.family, {row.solver, static_cast<int>(row.threads)}};
  const Least found{row.width * row.height, row.disturbance};
  Least& least = least_.try_emplace(series, found).first->second;
  least = std::min(least, found);
}

std::optional<Skip> Timeouts::skip_for(const Case& which) const {
  const auto least = least_.find({which.instance.set, which.instance.family, which.contestant});
  if (least == least_.end()) return std::nullopt;
  const auto& [cells, disturbance] = least->second;
  if (cells >= which.instance.cells()) return std::nullopt;
  return Skip{SkipCause::after_timeout, fmt::format("after a timeout at {} cells", cells), disturbance};
}

}  // namespace mazebench::bench
