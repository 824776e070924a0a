#include "mazebench/bench/run/instance_run.hpp"

#include <malloc.h>

#include "mazebench/bench/measure/environment.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/common/hash.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::bench {

InstanceRun::InstanceRun(const Study& study, const RunContext& context, const Instance& instance,
                         const IndexCache* cache, const std::filesystem::path& results)
    : study_(study),
      context_(context),
      cache_(cache),
      name_(instance.full_name()),
      scenario_(instance.scenario),
      problem_{loaded_.grid, study.sweep.moves, {}, study.sweep.step_cost, study.sweep.ends.task} {
  const LongPhase phase((instance.seed ? "generating " : "reading ") + name_, context);
  loaded_ = load_instance(instance, study.sweep, study.catalog);
  problem_.costs = loaded_.costs;
  problem_.goals = loaded_.goals;
  const Sweep& sweep = study.sweep;
  judges_.resize(loaded_.queries.size());
  std::vector<Judge*> judges;
  judges.reserve(judges_.size());
  for (std::size_t place = 0; place < loaded_.queries.size(); ++place) {
    const PlannedQuery& query = loaded_.queries[place];
    const ScenarioRow* trusted = sweep.trust_published ? query.published.get() : nullptr;
    if (query.fault.empty()) judges.push_back(&judges_[place].emplace(problem_, query.ends.value(), trusted));
  }
  if (!judges.empty()) {
    hash_ = shared_.emplace(problem_).terrain_hash();
    begin_activity("describing " + name_);
    structure_ = measure_structure(loaded_.grid, sweep.moves);
    references_.emplace(results, problem_, hash_, std::move(judges));
    if (!sweep.trust_published || scenario_.empty()) references_->search_all();
  }
  instance_columns_ = instance_columns(sweep, instance, problem_, hash_, structure_);
  instance_columns_.case_rows = std::ssize(loaded_.queries);
}

// The first queries meet cold caches, and a file's rows often run from short to long. They take turns at
// being the very first, so that what a solver prepares in its first search can be told from the search.
std::vector<std::size_t> InstanceRun::asking_order(int repetition) const {
  std::vector<std::size_t> places;
  places.reserve(judges_.size());
  for (std::size_t place = 0; place < judges_.size(); ++place) {
    if (judges_[place]) places.push_back(place);
  }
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
  const Json key{{"grid", hash_},
                 {"moves", to_string(problem_.moves)},
                 {"step_cost", to_string(problem_.step_cost)},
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
  // The allocator would keep the long lists of earlier steps.
  if (places.size() > 100'000) malloc_trim(0);
  PassResult result = index != nullptr ? index->run_pass(shared_.value(), job, pass, queries)
                                       : run_pass(shared_.value(), job, pass, queries);
  raise_peaks(result.figures.peaks, findings.figures.peaks);
  findings.figures = result.figures;

  // An answer that disagrees with a trusted length is settled by a search.
  std::optional<LongPhase> phase;
  if (study_.sweep.trust_published) phase.emplace("checking the lengths of " + job.subject.name(), context_);
  findings.outcomes.resize(loaded_.queries.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    Outcome& outcome = findings.outcomes[places[i]] = std::move(result.outcomes[i]);
    if (!outcome.is_ok()) continue;
    if (Verdict verdict = judges_[places[i]].value().judge({outcome.answer, {}}, bound); !verdict.is_ok())
      outcome.fate = Outcome::of(std::move(verdict)).fate;
  }
  if (phase) references_.value().keep();
}

void InstanceRun::count(Job job, Index* index, double bound, Findings& counted) {
  std::vector<std::size_t> places = asking_order(timed_.repetition);
  std::erase_if(places, [&](std::size_t place) {
    return !timed_.outcomes[place].is_ok() || (!counted.outcomes.empty() && counted.outcomes[place].fate);
  });
  // Counting slows a solver down, and the timed pass has shown that it ends in time.
  job.limits.prepare_timeout_s = 10 * job.limits.seconds_for(Stage::preparation) + 1;
  job.limits.timeout_s = 10 * job.limits.timeout_s + 1;
  run_judged(job, index, bound, Pass::memory, places, counted);
  counted.outcomes.resize(loaded_.queries.size());
}

void InstanceRun::measure(const Case& which) {
  const Sweep& sweep = study_.sweep;
  const Contestant& contestant = which.contestant;
  const Roster::Entry& solver = study_.roster.at(contestant.solver);
  const Job job{*solver.subject,  contestant.threads,
                sweep.limits,     study_.processors_for(contestant.threads),
                context_,         {},
                sweep.perf_events};
  Index* const index = index_for(contestant, job);

  begin_activity(fmt::format("{} on {}", contestant.solver, name_));
  const Pass pass = sweep.timing == Timing::warm ? Pass::warm : Pass::cold;
  timed_.repetition = which.repetition;
  run_judged(job, index, solver.bound, pass, asking_order(which.repetition), timed_);
  UntimedRuns& untimed = untimed_runs_[contestant];
  counted_ = untimed.for_case(timed_, job.threads,
                              [&](Findings& counted) { count(job, index, solver.bound, counted); });
  timed_.figures.peaks = counted_->figures.peaks;
  if (index != nullptr) timed_.figures.add_build(index->cost());

  // The repetitions come in any order, and after the last one its counts only take up room.
  if (untimed.cases() == sweep.repetitions) untimed_runs_.erase(contestant);
}

CaseRows InstanceRun::run(const Case& which, std::optional<Skip> skip) {
  const Needs needs = Needs::of(problem_);
  const SolverInfo& solver = study_.roster.at(which.contestant.solver).info;
  if (const auto refusal = refusal_of(solver, needs, structure_ ? structure_->loops : 0))
    skip = {refusal_of(solver, needs) ? SkipCause::unsupported : SkipCause::declined, *refusal};
  timed_ = {};
  counted_.reset();
  if (!skip) measure(which);
  study_.roster.at(which.contestant.solver).code.require_unchanged();
  return {loaded_.queries.size(),
          [this, &which, skip](std::size_t place) { return row_of(which, skip, place); }};
}

Row InstanceRun::row_of(const Case& which, const std::optional<Skip>& skip, std::size_t place) {
  context_.stop.throw_if_requested();
  const PlannedQuery& query = loaded_.queries[place];
  Row row =
      query_columns(instance_columns_, which, study_.roster.at(which.contestant.solver).info.name, query);
  if (!query.fault.empty()) {
    add_skip(row, {SkipCause::bad_query, query.fault});
    return row;
  }
  row.optimal_length = judges_[place].value().optimal().value();
  if (skip) {
    add_skip(row, *skip);
    return row;
  }
  add_outcome(row, timed_.outcomes[place], counted_->outcomes[place], timed_.figures, file_fault(place));
  if (row.status == Status::ok) row.counted_in = counted_->repetition;
  add_answer(row, problem_, timed_.outcomes[place].answer);
  return row;
}

// Published lengths are those of octile paths without costs.
std::string InstanceRun::file_fault(std::size_t place) {
  const ScenarioRow* row = loaded_.queries[place].published.get();
  std::optional<Judge>& judge = judges_[place];
  const bool applies =
      problem_.moves == Moves::octile && problem_.costs.empty() && problem_.task == TaskKind::path;
  if (row == nullptr || !judge || !applies || !judge->has_searched()) return "";
  const std::optional<double> optimal = judge->optimal().value();
  if (row->agrees_with(optimal)) return "";
  return fmt::format(
      "{}: line {}: the file states length {}, but {}", scenario_, row->line, row->length,
      optimal ? fmt::format("the shortest octile path has {:.10g}", *optimal) : "there is no path");
}

void InstanceRun::log_file_faults() {
  constexpr std::size_t most_logged = 10;
  std::size_t faults = 0;
  for (std::size_t place = 0; place < judges_.size(); ++place) {
    if (const std::string fault = file_fault(place); !fault.empty() && ++faults <= most_logged)
      log_warning(fault);
  }
  if (faults > most_logged) {
    log_warning(fmt::format("{}: {} more lengths are wrong; the results give each one's line", scenario_,
                            faults - most_logged));
  }
}

}  // namespace mazebench::bench
