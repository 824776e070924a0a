#include "mazebench/bench/run/case_rows.hpp"

#include "mazebench/bench/store/columns.hpp"
#include "mazebench/bench/system/machine.hpp"

namespace mazebench {
namespace {

// Rounding to a tenth of a nanosecond keeps the files short.
double rounded(double seconds) { return std::round(1e10 * seconds) / 1e10; }

void add_times(Row& row, const Times& times) {
  const auto mean = [&](double sum) { return rounded(sum / static_cast<double>(times.iterations)); };
  row.prepare_s = mean(times.preparation.wall_s);
  row.search_s = mean(times.search.wall_s);
  row.cpu_s = mean(times.preparation.cpu_s + times.search.cpu_s);
  row.prepare_cpu_s = mean(times.preparation.cpu_s);
  row.iterations = times.iterations;
  if (times.teardown_s) row.teardown_s = mean(*times.teardown_s);
  if (times.pipe_s > 0) row.pipe_s = mean(times.pipe_s);
}

void add_counts(Row& row, const Counts& counts) {
  row.path_bytes = counts.path_bytes;
  // A solver that tells the probe nothing has not expanded nothing.
  if (counts.expanded > 0) row.expanded = counts.expanded;
  if (counts.work > 0) std::tie(row.work, row.span) = std::pair(counts.work, counts.span);
  if (counts.work > 0 || counts.prepare_work > 0)
    std::tie(row.prepare_work, row.prepare_span) = std::pair(counts.prepare_work, counts.prepare_span);
}

void add_build(Row& row, const BuildCost& build) {
  row.build_s = rounded(build.time.wall_s);
  row.build_cpu_s = rounded(build.time.cpu_s);
  row.index_bytes = build.index_bytes;
  row.memory_bytes = std::max(row.memory_bytes.value_or(0), build.memory_bytes);
}

void add_peaks(Row& row, const MemoryPeaks& peaks) {
  row.memory_bytes = peaks.total;
  row.stack_bytes = peaks.stack;
  row.heap_bytes = peaks.heap;
  row.rss_bytes = peaks.anonymous;
}

}  // namespace

Row instance_columns(const Sweep& sweep, const Instance& instance, const Grid& grid,
                     const std::optional<Structure>& structure) {
  static const std::string kind = machine_kind();
  Row row;
  row.instance = instance.name;
  row.set = instance.set;
  row.family = instance.family;
  row.width = instance.size.x;
  row.height = instance.size.y;
  row.moves = to_string(sweep.moves);
  row.timing = to_string(sweep.timing);
  row.case_rows = static_cast<std::int64_t>(instance.query_count);
  row.host = host_name();
  row.machine = kind;
  row.seed = instance.seed;
  if (instance.seed) row.generator = spec_name(instance.family);
  row.scenario = instance.scenario;
  row.notes = instance.notes;
  if (!structure) return row;
  row.open_cells = structure->open_cells;
  row.dead_ends = structure->dead_ends;
  row.loops = structure->loops;
  row.bfs_levels = structure->levels;
  row.frontier_mean = std::round(100 * structure->mean_frontier) / 100;
  row.frontier_max = structure->widest_frontier;
  row.grid_hash = grid.hash();
  return row;
}

Row query_columns(Row row, const Case& which, const std::string& solver_name, const PlannedQuery& query) {
  row.solver_name = solver_name;
  row.solver = which.contestant.solver;
  row.threads = which.contestant.threads;
  row.repetition = which.repetition;
  row.query = query.number;
  if (const auto ends = query.ends) {
    row.start_x = ends->start.x;
    row.start_y = ends->start.y;
    row.goal_x = ends->goal.x;
    row.goal_y = ends->goal.y;
  }
  if (query.published) row.published_length = query.published->length;
  if (query.published) row.bucket = query.published->bucket;
  if (const auto base = which.base_size) row.base_size = fmt::format("{}x{}", base->x, base->y);
  return row;
}

void add_skip(Row& row, const Skip& skip) {
  constexpr std::array causes{"bad_query", "unsupported", "declined", "after_timeout"};
  row.status = Status::skipped;
  row.skip_cause = causes[static_cast<std::size_t>(skip.cause)];
  row.reason = skip.reason;
  row.disturbance = skip.disturbance;
}

void add_outcome(Row& row, const Outcome& outcome, const CaseFigures& figures) {
  const Verdict& verdict = outcome.verdict;
  if (verdict.status == Status::skipped) return add_skip(row, {SkipCause::declined, verdict.reason});
  row.status = verdict.status;
  row.reason = verdict.reason;
  row.length = length_of(outcome.answer);
  if (figures.hindrance.was_under_load) row.disturbance = "load";
  if (figures.hindrance.was_throttled) row.disturbance = "throttled";
  if (!verdict.is_ok()) return;
  add_times(row, outcome.times);
  row.turn = outcome.turn;
  if (figures.extra_cpu_s > 0) row.extra_cpu_s = rounded(figures.extra_cpu_s);
  if (figures.yardstick_s > 0) row.yardstick_s = rounded(figures.yardstick_s);
  if (outcome.counts) add_counts(row, *outcome.counts);
  for (const auto& [name, value] : outcome.own_counts)
    row.counters[std::string(counter_prefix) + name] = value;
  if (figures.peaks) add_peaks(row, *figures.peaks);
  if (figures.build) add_build(row, *figures.build);
}

}  // namespace mazebench
