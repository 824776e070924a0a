#include "mazebench/bench/run/findings.hpp"

namespace mazebench::bench {
namespace {

bool answer_alike(const Outcome& one, const Outcome& other) {
  return !one.is_ok() || !other.fate || (other.is_ok() && one.answer.length == other.answer.length);
}

bool count_alike(const Outcome& one, const Outcome& other) {
  if (!one.is_ok() || !other.is_ok()) return one.is_ok() == other.is_ok();
  const auto& others = other.fate->named_values;
  const auto is_equal = [&](const auto& column) {
    const auto& [name, values] = column;
    return !name.starts_with("count.") ||
           (others.contains(name) && others.at(name)[other.turn] == values[one.turn]);
  };
  return answer_alike(one, other) && std::get<Counts>(one.figures) == std::get<Counts>(other.figures) &&
         std::all_of(one.fate->named_values.begin(), one.fate->named_values.end(), is_equal);
}

bool all_pairs(const Findings& one, const Findings& other, auto are_alike) {
  return std::equal(one.outcomes.begin(), one.outcomes.end(), other.outcomes.begin(), other.outcomes.end(),
                    are_alike);
}

// Where blocks and stacks happen to lie moves a peak by a few pages.
bool have_like_peaks(const Findings& one, const Findings& other) {
  const std::int64_t first = one.figures.peaks.value_or(MemoryPeaks{}).total;
  const std::int64_t second = other.figures.peaks.value_or(MemoryPeaks{}).total;
  return std::abs(first - second) <= first / 100 + (16 << 10);
}

}  // namespace

std::shared_ptr<const Findings> UntimedRuns::for_case(const Findings& timed, int threads,
                                                      const std::function<void(Findings&)>& count) {
  have_differed_ |= threads > 1 || (latest_ && !all_pairs(timed, *latest_, answer_alike));
  if (++cases_ > 2 && !have_differed_) {
    count(*latest_);
    return latest_;
  }
  if (have_differed_) latest_.reset();
  const auto fresh = std::make_shared<Findings>(Findings{{}, {}, timed.repetition});
  count(*fresh);
  if (latest_)
    have_differed_ = !all_pairs(*latest_, *fresh, count_alike) || !have_like_peaks(*latest_, *fresh);
  return latest_ = fresh;
}

}  // namespace mazebench::bench
