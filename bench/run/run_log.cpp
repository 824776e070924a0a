#include "mazebench/bench/run/run_log.hpp"

#include "mazebench/bench/measure/environment.hpp"
#include "mazebench/bench/measure/surroundings.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/machine.hpp"

namespace mazebench::bench {

namespace {

bool is_debug(const Json& build) {
  return build["optimised"] == false || build["program"]["optimised"] == false;
}

}  // namespace

void log_placement(const Study& study) {
  const std::vector<int> placement = study.topology.placement(study.sweep.pin);
  if (placement.empty()) return;
  const std::size_t threads = study.plan.most_threads();
  log_info(fmt::format("threads take the processors {} in this order",
                       fmt::join(std::span(placement).first(std::min(threads, placement.size())), ",")));
  if (threads > placement.size())
    log_warning(fmt::format("--pin: {} threads wrap round {} processors", threads, placement.size()));
  if (!study.topology.is_this_machine())
    log_warning("--pin: hwloc was given the topology of another machine, so no thread is pinned");
}

void warn_of_setup(const Study& study) {
  log_placement(study);
  for (const auto& [label, build] : study.roster.builds().items()) {
    if (is_debug(build)) log_warning(fmt::format("@{} is a debug build, so its times are too high", label));
  }
  if (study.plan.most_threads() > processor_count())
    log_warning(fmt::format("{} threads share {} cores", study.plan.most_threads(), core_count()));
  warn_of_lowered_stacks(study.sweep.limits.stack_bytes, study.plan.most_threads());
  if (is_debug(study.build))
    log_warning(
        "this is a debug build, so its times are too high; configure it with -DCMAKE_BUILD_TYPE=Release");
  const InheritedSettings inherited = inherited_settings();
  for (const auto& [name, value] : inherited.ignored)
    log_warning(fmt::format("{}={} is ignored: the harness sets threads and timing itself", name, value));
  for (const auto& [name, value] : inherited.passed_on)
    log_warning(fmt::format("{}={} reaches the solvers, and is recorded in the manifest", name, value));
}

void warn_of_disturbed_cases(const Record& record) {
  if (const std::size_t cases = record.cases_chosen_by(Troubles().set(disturbed_trouble)); cases > 0) {
    log_warning(fmt::format(
        "{} of the cases had to wait for a processor, as the column disturbance shows; the same command with "
        "--retry disturbed measures them anew",
        cases));
  }
}

void warn_of_changed_grid(const Study& study, const Instance& instance, const std::string& hash) {
  const auto& hashes = study.earlier_hashes;
  // A changed file has a new name, so it is found by the part before its hash.
  const std::string stem =
      instance.name.substr(0, instance.seed ? std::string::npos : instance.name.rfind('@') + 1);
  auto earlier = hashes.find(instance.name);
  if (earlier == hashes.end() && !instance.seed) earlier = hashes.lower_bound(stem);
  if (hash.empty() || earlier == hashes.end() || !earlier->first.starts_with(stem) || earlier->second == hash)
    return;
  log_warning(fmt::format("{}: the hash differs from the repeated run's: {} now, {} then", instance.name,
                          hash, to_text(earlier->second)));
}

void FaultLog::note(const Row& row) {
  const std::string status(to_string(row.status));
  const bool is_skip = row.status == Status::skipped;
  const bool is_fault = row.status == Status::ok ? row.extra_cpu_s.has_value() : !is_skip;
  if (is_fault && logged_.insert({row.set, row.family, row.solver, status}).second)
    log_warning(fmt::format("{} on {}: {}: {}", row.solver, row.instance, status, row.reason));
  if (!is_skip && row.disturbance == "throttled" && logged_.insert({"", "", "", "throttled"}).second)
    log_warning(fmt::format("the quota of {:.3g} processors has throttled {} on {}, so its time is too high",
                            processor_quota().value_or(0), row.solver, row.instance));

  case_.pipe_s += row.pipe_s.value_or(0);
  case_.search_s += row.search_s.value_or(0);
  if (++case_.rows != row.case_rows) return;
  const CaseSoFar whole = std::exchange(case_, {});
  if (whole.pipe_s > whole.search_s / 10 && logged_.insert({"", "", row.solver, "pipe"}).second) {
    log_warning(fmt::format(
        "{} on {}: the pipe took {:.0f}% of its search time; the column pipe_s has each query's part",
        row.solver, row.instance, 100 * whole.pipe_s / whole.search_s));
  }
}

}  // namespace mazebench::bench
