#include "prepared_solver.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include "mazebench/algorithms/counters.hpp"
#include "mazebench/bench/trial/judge.hpp"
#include "mazebench/bench/verify/structure.hpp"
#include "mazebench/bench/verify/walk.hpp"
#include "mazebench/common/control_group.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench {

using namespace bench;

namespace {

// oneTBB would take more, and be throttled. 0 if there is no quota.
int threads_within_quota() {
  static const std::optional<double> quota = ControlGroups::own().processor_quota();
  return quota ? std::max(1, static_cast<int>(*quota)) : 0;
}

Path as_rows_and_columns(Path cells) {
  for (Point& cell : cells) std::swap(cell.x, cell.y);
  return cells;
}

GridProblem with_goals(const GridProblem& problem, TaskKind task, const std::vector<Point>& goals) {
  return {problem.grid, problem.moves, problem.costs, problem.step_cost, task, goals};
}

void explain(const auto& search_with, Explanation& explanation) {
  constexpr std::size_t most_explored = 1 << 28;
  Path explored;
  const std::function<void(Point)> observer = [&](Point cell) {
    if (explored.size() == most_explored) fail("explain=True is limited to {} expansions", most_explored);
    explored.push_back(cell);
  };
  Counters counters;
  Probe probe{.observer = &observer, .counters = &counters};
  search_with(&probe);
  const Counters::Totals totals = counters.take(probe);
  explanation = {{{"expanded", static_cast<double>(probe.expanded)}},
                 as_rows_and_columns(std::move(explored))};
  for (std::size_t place = 0; place < counters.size(); ++place) {
    if (counters.kind(place) != Counters::Kind::seconds && std::isfinite(totals.values[place]))
      explanation.counts.emplace_back(counters.name(place), totals.values[place]);
  }
}

}  // namespace

// An arena that lasted would keep oneTBB's threads from ending before a fork.
void PreparedSolver::on_its_threads(const auto& action) {
  if (threads_ == 0 || !choice_.info().parallel || threads_ >= tbb::info::default_concurrency())
    return action();
  tbb::task_arena(threads_).execute(action);
}

PreparedSolver::PreparedSolver(Grid grid, const CellCosts& costs, StepCostRule step_cost,
                               std::string_view spec, Moves moves, int threads)
    : grid_(std::move(grid)),
      problem_{grid_, moves, costs, step_cost},
      choice_(spec, builtin_solvers()),
      threads_(threads > 0 ? threads : threads_within_quota()) {
  const std::int64_t loops = choice_.info().needs_no_loops ? count_loops(grid_, moves) : 0;
  if (const auto refusal = refusal_of(choice_.info(), Needs::of(problem_), loops)) throw InputError(*refusal);
  // Given no file, a built-in solver builds its index in memory.
  on_its_threads([&] { solver_ = choice_.info().prepare(choice_.setup(problem_)); });
}

void PreparedSolver::ask(TaskKind task, const auto& question) {
  if (const auto refusal = refusal_of(choice_.info(), {problem_.moves, task})) throw InputError(*refusal);
  const std::lock_guard lock(mutex_);
  // One that was interrupted by an exception may have marks of that search left.
  std::unique_ptr<Solver> solver = std::move(solver_);
  on_its_threads([&] {
    if (!solver) solver = choice_.info().prepare(choice_.setup(problem_));
    question(*solver);
  });
  solver_ = std::move(solver);
}

void PreparedSolver::require_right(const Checked& checked) const {
  if (!checked.fault.empty()) throw std::logic_error(choice_.info().name + " is wrong: " + checked.fault);
}

Found PreparedSolver::search(TaskKind task, Point start, const std::vector<Point>& goals,
                             Explanation* or_null) {
  Path path;
  ask(task, [&](Solver& solver) {
    const auto search_with = [&](Probe* probe) {
      path = task_rules(task).ask(solver, with_goals(problem_, task, goals), {start, goals[0]}, probe).path;
    };
    or_null == nullptr ? search_with(nullptr) : explain(search_with, *or_null);
  });
  const Checked checked = check_path(problem_, start, goals, path);
  require_right(checked);
  return {as_rows_and_columns(std::move(path)), checked.answer};
}

Found PreparedSolver::judge(Point start, const std::vector<Point>& goals, std::span<const Point> turns,
                            double bound) const {
  Path path;
  for (const Point turn : turns) walk_to(path, {turn.y, turn.x}, longest_walk(grid_));
  const Checked checked = check_path(problem_, start, goals, path);
  const GridProblem problem = with_goals(problem_, TaskKind::nearest, goals);
  if (const Verdict verdict = Judge(problem, {start, start}).judge(checked, bound); !verdict.is_ok())
    throw InputError(verdict.reason);
  return {as_rows_and_columns(std::move(path)), checked.answer};
}

void PreparedSolver::judge(const std::vector<Point>& sources, const DistanceField& field) const {
  if (const Checked checked = check_field(problem_, sources, field); !checked.fault.empty())
    throw InputError(checked.fault);
}

DistanceField PreparedSolver::distances(const std::vector<Point>& sources) {
  DistanceField field;
  ask(TaskKind::field, [&](Solver& solver) { field = solver.distances(sources); });
  on_its_threads([&] { require_right(check_field(problem_, sources, field, choice_.info().parallel)); });
  return field;
}

}  // namespace mazebench
