#include "mazebench/bench/run/timeouts.hpp"

namespace mazebench {

void Timeouts::note(const Json& row) {
  if (row["status"] != "timeout") return;
  const Series series{text_of(row, "set"), text_of(row, "family"), {text_of(row, "solver"), row["threads"]}};
  const Least found{cells_of(row), text_of(row, "disturbance")};
  Least& least = least_.try_emplace(series, found).first->second;
  least = std::min(least, found);
}

std::optional<Skip> Timeouts::skip_for(const Case& which) const {
  const auto least = least_.find({which.instance.set, which.instance.family, which.contestant});
  if (least == least_.end()) return std::nullopt;
  const auto& [cells, disturbance] = least->second;
  if (cells >= static_cast<double>(which.instance.cells())) return std::nullopt;
  return Skip{SkipCause::after_timeout, fmt::format("after a timeout at {:.0f} cells", cells), disturbance};
}

}  // namespace mazebench
