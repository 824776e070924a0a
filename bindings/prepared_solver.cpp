#include "prepared_solver.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include "mazebench/bench/verify/structure.hpp"
#include "mazebench/common/control_group.hpp"

namespace mazebench {

using namespace bench;

namespace {

// oneTBB would take more, and be throttled. 0 if there is no quota.
int threads_within_quota() {
  static const std::optional<double> quota = ControlGroups::own().processor_quota();
  return quota ? std::max(1, static_cast<int>(*quota)) : 0;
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

Found PreparedSolver::checked(Point start, std::span<const Point> goals, Path path) const {
  const Checked found = check_path(problem_, start, goals, path);
  require_right(found);
  for (Point& cell : path) std::swap(cell.x, cell.y);
  return {std::move(path), found.answer};
}

Found PreparedSolver::search(Query query) {
  Path path;
  ask(TaskKind::path, [&](Solver& solver) { path = solver.search(query); });
  return checked(query.start, {&query.goal, 1}, std::move(path));
}

Found PreparedSolver::nearest(Point start, const std::vector<Point>& goals) {
  Path path;
  ask(TaskKind::nearest, [&](Solver& solver) { path = solver.nearest(start, goals); });
  return checked(start, goals, std::move(path));
}

DistanceField PreparedSolver::distances(const std::vector<Point>& sources) {
  DistanceField field;
  ask(TaskKind::field, [&](Solver& solver) { field = solver.distances(sources); });
  on_its_threads([&] { require_right(check_field(problem_, sources, field, choice_.info().parallel)); });
  return field;
}

}  // namespace mazebench
