#include "mazebench/bench/run/judge.hpp"

#include "mazebench/bench/system/log.hpp"

namespace mazebench {

Judge::Judge(const Instance& instance, const Plan::Loaded& loaded, Moves moves)
    : instance_(instance), loaded_(loaded), moves_(moves), known_(loaded.queries.size()) {}

// Published lengths are for octile moves.
const ScenarioRow* Judge::published(std::size_t query) const {
  const std::optional<ScenarioRow>& row = loaded_.queries[query].published;
  return row && moves_ == Moves::octile ? &*row : nullptr;
}

void Judge::search(std::size_t query) {
  Known& known = known_[query];
  known = {
      Source::reference, reference_answer(loaded_.grid, moves_, loaded_.queries[query].ends.value()), {}};
  const ScenarioRow* row = published(query);
  if (row == nullptr || row->agrees_with(known.answer ? std::optional(known.answer->value()) : std::nullopt))
    return;
  known.file_fault = fmt::format(
      "{}: line {}: the file states length {}, but {}", instance_.scenario, row->line, row->length,
      known.answer ? fmt::format("the shortest octile path has {:.10g}", known.answer->value())
                   : "there is no path");
}

void Judge::judge(std::size_t query, Outcome& outcome, bool promises_shortest) {
  if (outcome.status != Status::ok) return;
  Known& known = known_[query];
  const Answer given = outcome.tally.answer;
  const ScenarioRow* row = published(query);
  if (known.source == Source::none && given && row != nullptr && row->agrees_with(given->value()))
    known = {Source::published, given, {}};
  // Any disagreement is settled by a search, so a solver is never blamed on the word of a file.
  if (known.source == Source::none || (known.source == Source::published && given != known.answer))
    search(query);
  if (std::string fault = answer_fault(given, known.answer, promises_shortest); !fault.empty()) {
    outcome.status = Status::wrong;
    outcome.reason = std::move(fault);
  } else if (!known.file_fault.empty()) {
    outcome.reason = known.file_fault;
  }
}

Answer Judge::optimal(std::size_t query) {
  // A scenario has too many rows to search for each one that a solver skips.
  if (known_[query].source == Source::none && instance_.scenario.empty() &&
      loaded_.queries[query].fault.empty())
    search(query);
  return known_[query].answer;
}

void Judge::log_file_faults() const {
  constexpr std::size_t most_logged = 10;
  std::size_t faults = 0;
  for (const Known& known : known_) {
    if (!known.file_fault.empty() && ++faults <= most_logged) log_warning(known.file_fault);
  }
  if (faults > most_logged)
    log_warning(fmt::format("{}: {} more lengths are wrong; the results give each one's line",
                            instance_.scenario, faults - most_logged));
}

}  // namespace mazebench
