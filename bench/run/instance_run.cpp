#include "mazebench/bench/run/instance_run.hpp"

#include "mazebench/bench/system/machine.hpp"

namespace mazebench {
namespace {

// Rounding to a tenth of a nanosecond keeps the files short.
double mean_seconds(double sum, std::int64_t count) {
  return std::round(1e10 * sum / static_cast<double>(count)) / 1e10;
}

void add_times(Json& row, const Tally& tally) {
  row["prepare_s"] = mean_seconds(tally.prepare_s, tally.iterations);
  row["search_s"] = mean_seconds(tally.search_s, tally.iterations);
  row["cpu_s"] = mean_seconds(tally.cpu_s, tally.iterations);
  row["iterations"] = tally.iterations;
}

void add_memory(Json& row, const Tally& tally, const std::optional<MemoryPeaks>& peaks) {
  row["path_bytes"] = tally.path_bytes;
  // A solver that tells the probe nothing has not expanded nothing.
  if (tally.expanded > 0) row["expanded"] = tally.expanded;
  if (tally.work > 0) row.update({{"work", tally.work}, {"span", tally.span}});
  if (!peaks) return;
  row["stack_bytes"] = peaks->stack;
  if (peaks->heap) row["heap_bytes"] = *peaks->heap;
  if (peaks->resident) row["rss_bytes"] = *peaks->resident;
}

}  // namespace

InstanceRun::InstanceRun(const Plan& plan, const Instance& instance)
    : plan_(plan),
      loaded_(plan.load(instance)),
      judge_(instance, loaded_, plan.sweep().moves),
      cold_(plan.contestants().size()) {
  static const std::string kind = machine_kind();
  Json& row = shared_columns_;
  row.update({{"instance", instance.name},
              {"family", instance.family},
              {"width", instance.size.x},
              {"height", instance.size.y},
              {"moves", to_string(plan.sweep().moves)},
              {"host", host_name()},
              {"machine", kind}});
  if (instance.seed) row["seed"] = *instance.seed;
  if (!instance.scenario.empty()) row["scenario"] = instance.scenario;

  const auto first = std::find_if(loaded_.queries.begin(), loaded_.queries.end(),
                                  [](auto& query) { return query.fault.empty(); });
  if (first == loaded_.queries.end()) return;
  shared_.emplace(grid());
  structure_ = measure_structure(grid(), plan.sweep().moves, first->ends.value().start);
  row.update({{"open_cells", structure_.open_cells},
              {"dead_ends", structure_.dead_ends},
              {"loops", structure_.loops},
              {"bfs_levels", structure_.levels},
              {"frontier_mean", std::round(100 * structure_.mean_frontier) / 100},
              {"frontier_max", structure_.widest_frontier},
              {"grid_hash", grid().hash()}});
}

std::map<std::size_t, Outcome> InstanceRun::measure(const Contestant& contestant, Pass pass,
                                                    const std::vector<std::size_t>& queries,
                                                    std::optional<MemoryPeaks>& peaks) {
  std::map<std::size_t, Outcome> outcomes;
  if (queries.empty()) return outcomes;
  Task task{contestant.solver, plan_.sweep().moves, contestant.threads, plan_.sweep().limits};
  // Counting slows a solver down, and the timed pass has shown that it ends in time.
  if (pass == Pass::cold) task.limits.timeout_s = 10 * task.limits.timeout_s + 1;
  std::vector<Query> ends;
  ends.reserve(queries.size());
  for (const std::size_t query : queries) ends.push_back(loaded_.queries[query].ends.value());
  PassResult result = run_pass(shared_.value(), task, pass, ends);
  raise_peaks(peaks, result.peaks);
  for (std::size_t i = 0; i < queries.size(); ++i) {
    judge_.judge(queries[i], result.outcomes[i], contestant.choice.info().shortest);
    outcomes[queries[i]] = std::move(result.outcomes[i]);
  }
  return outcomes;
}

std::vector<Json> InstanceRun::run(Case which, const std::vector<std::size_t>& queries,
                                   std::optional<std::string> skip) {
  const Contestant& contestant = plan_.contestants()[which.contestant];
  ColdPass& cold = cold_[which.contestant];
  if (const auto refusal = contestant.choice.refusal(plan_.sweep().moves, structure_.loops)) skip = refusal;

  std::vector<std::size_t> to_time = queries;
  std::erase_if(to_time, [&](std::size_t query) { return skip || !loaded_.queries[query].fault.empty(); });
  std::map<std::size_t, Outcome> timed = measure(contestant, Pass::timed, to_time, cold.peaks);
  std::erase_if(to_time, [&](std::size_t query) {
    return timed[query].status != Status::ok || cold.outcomes.contains(query);
  });
  cold.outcomes.merge(measure(contestant, Pass::cold, to_time, cold.peaks));

  std::vector<Json> rows;
  for (const std::size_t query : queries) {
    const std::string& fault = loaded_.queries[query].fault;
    const Outcome skipped{Status::skipped, fault.empty() ? skip.value_or("") : fault};
    rows.push_back(make_row(which, query, timed.contains(query) ? timed[query] : skipped));
  }
  return rows;
}

Json InstanceRun::make_row(Case which, std::size_t query, Outcome outcome) {
  const Contestant& contestant = plan_.contestants()[which.contestant];
  const PlannedQuery& planned = loaded_.queries[query];
  Json row = shared_columns_;
  if (outcome.status == Status::ok) {
    const ColdPass& cold = cold_[which.contestant];
    const Outcome& counted = cold.outcomes.at(query);
    if (counted.status == Status::ok) {
      add_times(row, outcome.tally);
      add_memory(row, counted.tally, cold.peaks);
    } else {
      outcome = {counted.status, counted.reason + ", in the memory pass"};
    }
  }
  row["query"] = planned.number;
  if (const auto ends = planned.ends) {
    row["start_x"] = ends->start.x;
    row["start_y"] = ends->start.y;
    row["goal_x"] = ends->goal.x;
    row["goal_y"] = ends->goal.y;
  }
  row["solver"] = contestant.solver;
  row["threads"] = contestant.threads;
  row["repetition"] = which.repetition;
  row["status"] = to_string(outcome.status);
  if (!outcome.reason.empty()) row["reason"] = outcome.reason;
  row["length"] = length_of(outcome.tally.answer);
  row["optimal_length"] = length_of(judge_.optimal(query));
  if (planned.published) row["published_length"] = planned.published->length;
  return row;
}

}  // namespace mazebench
