#include "mazebench/bench/run/case_rows.hpp"

#include "mazebench/bench/store/columns.hpp"
#include "mazebench/bench/system/machine.hpp"

namespace mazebench::bench {
namespace {

// Rounding to a tenth of a nanosecond keeps the files short.
double rounded(double seconds) { return std::round(1e10 * seconds) / 1e10; }

void add_times(Row& row, const Outcome& timed) {
  const SharedFigures& shared = timed.fate->figures;
  const auto& [search, pipe_s] = std::get<Times>(timed.figures);
  const auto mean = [&](double sum) { return rounded(sum / static_cast<double>(shared.iterations)); };
  row.prepare_s = mean(shared.preparation.wall_s);
  row.search_s = mean(search.wall_s);
  row.cpu_s = mean(shared.preparation.cpu_s + search.cpu_s);
  row.prepare_cpu_s = mean(shared.preparation.cpu_s);
  row.iterations = shared.iterations;
  row.turn = timed.turn;
  if (shared.teardown_s) row.teardown_s = mean(*shared.teardown_s);
  if (pipe_s > 0) row.pipe_s = mean(pipe_s);
}

void add_counts(Row& row, const Outcome& counted) {
  const auto& counts = std::get<Counts>(counted.figures);
  const Fate& fate = *counted.fate;
  row.path_bytes = counts.path_bytes;
  // A solver that tells the probe nothing has not expanded nothing.
  if (counts.expanded > 0) row.expanded = counts.expanded;
  if (counts.work > 0) {
    row.work = counts.work;
    row.span = counts.span;
  }
  if (counts.work > 0 || fate.figures.prepare_work > 0) {
    row.prepare_work = fate.figures.prepare_work;
    row.prepare_span = fate.figures.prepare_span;
  }
}

void add_named_values(Row& row, const Outcome& outcome) {
  const auto runs = static_cast<double>(std::max<std::int64_t>(1, outcome.fate->figures.iterations));
  for (const auto& [name, sums] : outcome.fate->named_values) {
    const auto shown = [&, is_time = name.starts_with("time.")](double sum) {
      return is_time ? rounded(sum) : sum / runs;
    };
    const double own = sums[outcome.turn];
    const double of_preparation = sums.back();
    if (name.starts_with("perf.")) {
      row.counters[name] = shown(own + of_preparation / static_cast<double>(sums.size() - 1));
    } else if (is_counter(name)) {
      if (std::isfinite(own)) row.counters[name] = shown(own);
      // What the preparation counted belongs to no query, so every row repeats it.
      if (std::isnormal(of_preparation))
        row.counters[std::string(name).insert(name.find('.'), ".prepare")] = shown(of_preparation);
    } else if (own > 0) {
      if (name == "expanded") row.expanded = std::llround(own / runs);
      if (name == "counted_s") row.counted_s = rounded(own);
      if (name == "imbalance") row.imbalance = std::round(1e4 * own) / 1e4;
    }
  }
}

// Declining is an answer only when the solver does so every time.
Verdict verdict_of(const Outcome& timed, const Outcome& counted) {
  if (!timed.is_ok() || counted.is_ok()) return timed.verdict();
  const auto& [status, reason] = counted.verdict();
  return {status == Status::skipped ? Status::crashed : status, reason + ", in the memory pass"};
}

void add_build(Row& row, const BuildCost& build) {
  row.build_s = rounded(build.time.wall_s);
  row.build_cpu_s = rounded(build.time.cpu_s);
  row.index_bytes = build.index_bytes;
  row.memory_bytes = std::max(row.memory_bytes.value_or(0), build.memory_bytes);
}

void set_goal(Row& row, Point goal) {
  row.goal_x = goal.x;
  row.goal_y = goal.y;
}

void add_peaks(Row& row, const MemoryPeaks& peaks) {
  row.memory_bytes = peaks.total;
  row.stack_bytes = peaks.stack;
  row.heap_bytes = peaks.heap;
  row.rss_bytes = peaks.anonymous;
  row.startup_bytes = peaks.startup;
}

}  // namespace

Row instance_columns(const Sweep& sweep, const Instance& instance, const GridProblem& problem,
                     const std::string& hash, const std::optional<Structure>& structure) {
  static const std::string kind = machine_kind();
  Row row;
  row.instance = instance.name;
  row.set = instance.set;
  row.family = instance.family;
  row.width = instance.size.x;
  row.height = instance.size.y;
  row.moves = to_string(sweep.moves);
  row.task = to_string(problem.task);
  if (!problem.costs.empty()) row.step_cost = to_string(problem.step_cost);
  row.timing = to_string(sweep.timing);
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
  row.grid_hash = hash;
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
  }
  const TaskKind task = parse_task(row.task);
  if (query.ends && has_one_goal(task)) set_goal(row, query.ends->goal);
  // A scenario's length is that of a path without costs.
  const bool is_path = task == TaskKind::path;
  if (query.published && is_path && row.step_cost.empty()) row.published_length = query.published->length;
  if (query.published && is_path) row.bucket = query.published->bucket;
  if (const auto base = which.base_size) row.base_size = fmt::format("{}x{}", base->x, base->y);
  return row;
}

void add_answer(Row& row, const GridProblem& problem, Answer answer) {
  if (!row.length) return;
  if (answer.reached > 0) row.reached = answer.reached;
  if (answer.goal < problem.goals.size()) set_goal(row, problem.goals[answer.goal]);
}

void add_skip(Row& row, const Skip& skip) {
  constexpr std::array causes{"bad_query", "unsupported", "declined", "after_timeout"};
  row.status = Status::skipped;
  row.skip_cause = causes[static_cast<std::size_t>(skip.cause)];
  row.reason = skip.reason;
  row.disturbance = skip.disturbance;
}

void add_outcome(Row& row, const Outcome& timed, const Outcome& counted, const CaseFigures& figures,
                 std::string_view remark) {
  Verdict verdict = verdict_of(timed, counted);
  if (verdict.status == Status::skipped) return add_skip(row, {SkipCause::declined, verdict.reason});
  if (verdict.is_ok() && figures.build) verdict.add_remark(figures.build->remarks);
  if (verdict.is_ok()) verdict.add_remark(remark);
  row.status = verdict.status;
  row.reason = verdict.reason;
  if (verdict.is_ok() || !timed.is_ok()) row.length = timed.answer.value();
  if (figures.hindrance.was_under_load) row.disturbance = "load";
  if (figures.hindrance.was_throttled) row.disturbance = "throttled";
  if (!verdict.is_ok()) return;
  add_times(row, timed);
  add_counts(row, counted);
  for (const Outcome* outcome : {&timed, &counted}) add_named_values(row, *outcome);
  if (figures.extra_cpu_s > 0) row.extra_cpu_s = rounded(figures.extra_cpu_s);
  if (figures.yardstick_s > 0) row.yardstick_s = rounded(figures.yardstick_s);
  if (figures.peaks) add_peaks(row, *figures.peaks);
  if (figures.build) add_build(row, *figures.build);
}

}  // namespace mazebench::bench
