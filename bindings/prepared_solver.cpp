#include "prepared_solver.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include "mazebench/bench/verify/structure.hpp"

namespace mazebench {

using namespace bench;

// An arena that lasted would keep oneTBB's threads from ending before a fork.
void PreparedSolver::on_its_threads(const auto& action) {
  if (threads_ == 0 || !choice_.info().parallel || threads_ >= tbb::info::default_concurrency())
    return action();
  tbb::task_arena(threads_).execute(action);
}

PreparedSolver::PreparedSolver(Grid grid, std::string_view spec, Moves moves, int threads)
    : grid_(std::move(grid)), moves_(moves), choice_(spec, builtin_solvers()), threads_(threads) {
  const std::int64_t loops = choice_.info().needs_no_loops ? count_loops(grid_, moves_) : 0;
  if (const auto refusal = refusal_of(choice_.info(), {moves_}, loops)) throw InputError(*refusal);
  // Given no file, a built-in solver builds its index in memory.
  on_its_threads([&] { solver_ = choice_.info().prepare(choice_.setup({grid_, moves_})); });
}

Found PreparedSolver::search(Query query) {
  Path path;
  {
    const std::lock_guard lock(mutex_);
    // One that was interrupted by an exception may have marks of that search left.
    std::unique_ptr<Solver> solver = std::move(solver_);
    on_its_threads([&] {
      if (!solver) solver = choice_.info().prepare(choice_.setup({grid_, moves_}));
      path = solver->search(query);
    });
    solver_ = std::move(solver);
  }
  const auto [answer, fault] = check_path({grid_, moves_}, query.start, {&query.goal, 1}, path);
  if (!fault.empty()) throw std::logic_error(choice_.info().name + " is wrong: " + fault);
  for (Point& cell : path) std::swap(cell.x, cell.y);
  return {std::move(path), answer};
}

}  // namespace mazebench
