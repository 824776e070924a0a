#include "mazebench/bench/run/instance_run.hpp"

#include "mazebench/bench/measure/environment.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/bench/system/signals.hpp"
#include "mazebench/common/hash.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench {

InstanceRun::InstanceRun(const Study& study, const Instance& instance, const IndexCache* cache,
                         const std::filesystem::path& results)
    : study_(study), cache_(cache), name_(instance.full_name()), scenario_(instance.scenario) {
  const LongPhase phase((instance.seed ? "generating " : "reading ") + name_);
  loaded_ = load_instance(instance, study.sweep, study.catalog);
  const Sweep& sweep = study.sweep;
  for (std::size_t place = 0; place < loaded_.queries.size(); ++place) {
    const PlannedQuery& query = loaded_.queries[place];
    const ScenarioRow* trusted = sweep.trust_published && query.published ? &*query.published : nullptr;
    if (query.fault.empty()) judges_.try_emplace(place, grid(), sweep.moves, query.ends.value(), trusted);
  }
  if (!judges_.empty()) {
    shared_.emplace(grid());
    begin_activity("describing " + name_);
    structure_ = measure_structure(grid(), sweep.moves);
    std::vector<Judge*> judges;
    judges.reserve(judges_.size());
    for (auto& [place, judge] : judges_) judges.push_back(&judge);
    references_.emplace(results, grid(), sweep.moves, std::move(judges));
    if (!sweep.trust_published || scenario_.empty()) references_->search_all();
  }
  instance_columns_ = instance_columns(sweep, instance, grid(), structure_);
}

// The first queries meet cold caches, and a file's rows often run from short to long. They take turns at
// being the very first, so that what a solver prepares in its first search can be told from the search.
std::vector<std::size_t> InstanceRun::asking_order(int repetition) const {
  std::vector<std::size_t> places;
  places.reserve(judges_.size());
  for (const auto& [place, judge] : judges_) places.push_back(place);
  if (places.empty()) return places;
  Random(Hash().add(name_).value()).shuffle(places);
  const std::size_t first = places[repetition % places.size()];
  Random(Hash().add(name_).add(repetition).value()).shuffle(places);
  std::iter_swap(places.begin(), std::find(places.begin(), places.end(), first));
  return places;
}

Index* InstanceRun::index_for(const Contestant& contestant, const Job& job) {
  const Roster::Entry& solver = study_.roster.at(contestant.solver);
  if (solver.described["has_index"] == false || !shared_) return nullptr;
  if (const auto known = indexes_.find(contestant); known != indexes_.end()) return &known->second;
  begin_activity(fmt::format("building the index of {} for {}", contestant.solver, name_));
  if (cache_ == nullptr) return &indexes_.try_emplace(contestant, *shared_, job).first->second;

  // What it cost is kept with it, and that depends on the machine and the threads too.
  const Json key{{"grid", shared_->hash()},
                 {"moves", to_string(job.moves)},
                 {"solver", spec_name(job.subject.name())},
                 {"parameters", solver.described["parameters"]},
                 {"code", study_.roster.code_hash(solver)},
                 {"environment", inherited_settings().passed_on},
                 {"machine", machine_kind()},
                 {"threads", job.threads},
                 {"processors", job.processors},
                 {"stack_limit", job.limits.stack_bytes}};
  std::optional<Index> index = cache_->find(key, job.limits);
  if (index && index->cost().hindrance.any() && study_.sweep.retry[disturbed_trouble]) index.reset();
  if (!index) {
    index.emplace(*shared_, job);
    solver.code.require_unchanged();
    if (index->verdict().is_ok()) cache_->keep(key, *index);
  }
  return &indexes_.emplace(contestant, std::move(*index)).first->second;
}

void InstanceRun::run_judged(const Job& job, Index* index, double bound, Pass pass,
                             const std::vector<std::size_t>& places, Findings& findings) {
  if (places.empty()) return;
  std::vector<Query> queries;
  queries.reserve(places.size());
  for (const std::size_t place : places) queries.push_back(loaded_.queries[place].ends.value());
  PassResult result = index != nullptr ? index->run_pass(shared_.value(), job, pass, queries)
                                       : run_pass(shared_.value(), job, pass, queries);
  raise_peaks(result.figures.peaks, findings.figures.peaks);
  findings.figures = result.figures;

  // An answer that disagrees with a trusted length is settled by a search.
  std::optional<LongPhase> phase;
  if (study_.sweep.trust_published) phase.emplace("checking the lengths of " + job.subject.name());
  for (std::size_t i = 0; i < places.size(); ++i) {
    Outcome& outcome = findings.outcomes[places[i]].emplace(std::move(result.outcomes[i]));
    if (!outcome.verdict.is_ok()) continue;
    if (Verdict verdict = judges_.at(places[i]).judge({outcome.answer, {}}, bound); !verdict.is_ok())
      outcome.verdict = std::move(verdict);
  }
  if (phase) references_.value().keep();
}

InstanceRun::Findings InstanceRun::measure(const Case& which) {
  const Sweep& sweep = study_.sweep;
  const Roster::Entry& solver = study_.roster.at(which.contestant.solver);
  const int threads = which.contestant.threads;
  const Job job{*solver.subject, sweep.moves, threads, sweep.limits, study_.processors_for(threads)};
  const Pass timed_pass = sweep.timing == Timing::warm ? Pass::warm : Pass::cold;
  const std::vector<std::size_t> order = asking_order(which.repetition);
  Index* const index = index_for(which.contestant, job);
  begin_activity(fmt::format("{} on {}", which.contestant.solver, name_));
  Findings timed{std::vector<std::optional<Outcome>>(loaded_.queries.size()), {}};
  run_judged(job, index, solver.bound, timed_pass, order, timed);

  Findings& counted = memory_passes_[which.contestant];
  counted.outcomes.resize(loaded_.queries.size());
  std::vector<std::size_t> to_count = asking_order(0);
  std::erase_if(to_count, [&](std::size_t place) {
    return counted.outcomes[place] || !timed.outcomes[place].value().verdict.is_ok();
  });
  Job counting = job;
  // Counting slows a solver down, and the timed pass has shown that it ends in time.
  counting.limits.timeout_s = 10 * job.limits.timeout_s + 1;
  counting.limits.prepare_timeout_s = 10 * job.limits.seconds_for(Stage::preparation) + 1;
  run_judged(counting, index, solver.bound, Pass::memory, to_count, counted);

  for (const std::size_t place : order) {
    Outcome& outcome = timed.outcomes[place].value();
    const std::optional<Outcome>& count = counted.outcomes[place];
    if (!outcome.verdict.is_ok() || !count) continue;
    const Verdict& verdict = count->verdict;
    if (verdict.is_ok()) {
      outcome.counts = count->counts;
      outcome.own_counts = count->own_counts;
    } else {
      // Declining is an answer only when the solver does so every time.
      outcome = {};
      outcome.verdict = {verdict.status == Status::skipped ? Status::crashed : verdict.status,
                         verdict.reason + ", in the memory pass"};
    }
  }
  timed.figures.peaks = counted.figures.peaks;
  if (index != nullptr) {
    timed.figures.build = index->cost();
    timed.figures.hindrance.add(index->cost().hindrance);
    timed.figures.extra_cpu_s += index->cost().extra_cpu_s;
    for (std::optional<Outcome>& outcome : timed.outcomes) {
      if (outcome && outcome->verdict.is_ok()) outcome->verdict.add_remark(index->cost().remarks);
    }
  }
  // The repetitions come in any order, and after the last one its counts only take up room.
  if (++measured_repetitions_[which.contestant] == sweep.repetitions) memory_passes_.erase(which.contestant);
  return timed;
}

CaseRows InstanceRun::run(const Case& which, std::optional<Skip> skip) {
  const Moves moves = study_.sweep.moves;
  const SolverInfo& solver = study_.roster.at(which.contestant.solver).info;
  if (const auto refusal = refusal_of(solver, moves, structure_ ? structure_->loops : 0))
    skip = {supports(solver, moves) ? SkipCause::declined : SkipCause::unsupported, *refusal};
  latest_ = {};
  if (!skip) latest_ = measure(which);
  study_.roster.at(which.contestant.solver).code.require_unchanged();
  return {loaded_.queries.size(),
          [this, &which, skip](std::size_t place) { return row_of(which, skip, place); }};
}

Row InstanceRun::row_of(const Case& which, const std::optional<Skip>& skip, std::size_t place) {
  throw_if_interrupted();
  const PlannedQuery& query = loaded_.queries[place];
  Row row =
      query_columns(instance_columns_, which, study_.roster.at(which.contestant.solver).info.name, query);
  if (!query.fault.empty()) {
    add_skip(row, {SkipCause::bad_query, query.fault});
    return row;
  }
  row.optimal_length = length_of(judges_.at(place).optimal());
  if (skip) {
    add_skip(row, *skip);
    return row;
  }
  Outcome outcome = latest_.outcomes[place].value();
  if (outcome.verdict.is_ok()) outcome.verdict.add_remark(file_fault(place));
  add_outcome(row, outcome, latest_.figures);
  return row;
}

// Published lengths are for octile moves.
std::string InstanceRun::file_fault(std::size_t place) {
  const std::optional<ScenarioRow>& row = loaded_.queries[place].published;
  Judge& judge = judges_.at(place);
  if (!row || study_.sweep.moves != Moves::octile || !judge.has_searched()) return "";
  const Answer optimal = judge.optimal();
  if (row->agrees_with(length_of(optimal))) return "";
  return fmt::format(
      "{}: line {}: the file states length {}, but {}", scenario_, row->line, row->length,
      optimal ? fmt::format("the shortest octile path has {:.10g}", optimal->value()) : "there is no path");
}

void InstanceRun::log_file_faults() {
  constexpr std::size_t most_logged = 10;
  std::size_t faults = 0;
  for (const auto& [place, judge] : judges_) {
    if (const std::string fault = file_fault(place); !fault.empty() && ++faults <= most_logged)
      log_warning(fault);
  }
  if (faults > most_logged) {
    log_warning(fmt::format("{}: {} more lengths are wrong; the results give each one's line", scenario_,
                            faults - most_logged));
  }
}

}  // namespace mazebench
