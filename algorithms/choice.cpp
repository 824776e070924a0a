#include "mazebench/algorithms/choice.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "mazebench/common/scratch_folder.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench {
namespace {

class SolverWithIndex final : public Solver {
 public:
  SolverWithIndex(const SolverInfo& info, Setup setup) {
    setup.index = folder_.path() / "index";
    info.build(setup);
    solver_ = info.prepare(setup);
  }
  Path search(Query query) override { return solver_->search(query); }
  Path search(Query query, Probe& probe) override { return solver_->search(query, probe); }

  Path nearest(Point start, const std::vector<Point>& goals, Probe* probe) override {
    return solver_->nearest(start, goals, probe);
  }

  DistanceField distances(const std::vector<Point>& sources, Probe* probe) override {
    return solver_->distances(sources, probe);
  }

 private:
  ScratchFolder folder_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace

std::optional<std::string> algorithms::refusal_of(const SolverInfo& solver, Needs needs, std::int64_t loops) {
  if (std::count(solver.moves.begin(), solver.moves.end(), needs.moves) == 0)
    return fmt::format("{} does not support moves {}", solver.name, to_string(needs.moves));
  if (std::count(solver.tasks.begin(), solver.tasks.end(), needs.task) == 0)
    return fmt::format("{} does not support the task {}", solver.name, to_string(needs.task));
  if (needs.costs && !solver.costs) return fmt::format("{} does not support costs", solver.name);
  if (solver.needs_no_loops && loops > 0) {
    return fmt::format("{} needs a maze without loops, and this one has {} under moves {}", solver.name,
                       loops, to_string(needs.moves));
  }
  return std::nullopt;
}

SolverChoice::SolverChoice(std::string_view spec, const std::vector<SolverInfo>& catalog)
    : info_(&find_named(catalog, spec_name(spec), "solver")), parameters_(info_->parameters, spec) {
  if (const double least = bound(Moves::four); std::isnan(least) || least < 1)
    fail("{} declares a bound of {}, and no path is shorter than the shortest", in_quotes(spec), least);
}

double SolverChoice::bound(Moves moves) const {
  if (info_->bound_under) return info_->bound_under(parameters_, moves);
  if (info_->bound) return info_->bound(parameters_);
  return info_->shortest ? 1 : HUGE_VAL;
}

bool algorithms::is_builtin(const SolverInfo& solver) {
  return std::any_of(builtin_solvers().begin(), builtin_solvers().end(), [&](const SolverInfo& ours) {
    return ours.name == solver.name && ours.summary == solver.summary;
  });
}

Setup SolverChoice::setup(const GridProblem& problem, std::size_t stack_limit) const {
  return {.grid = problem.grid,
          .moves = problem.moves,
          .parameters = parameters_,
          .stack_limit = stack_limit,
          .threads = info_->parallel ? tbb::this_task_arena::max_concurrency() : 1,
          .costs = problem.costs,
          .step_cost = problem.step_cost};
}

std::unique_ptr<Solver> SolverChoice::prepare(const GridProblem& problem, std::size_t stack_limit,
                                              Probe* probe) const {
  Setup given = setup(problem, stack_limit);
  given.probe = probe;
  return info_->build ? std::make_unique<SolverWithIndex>(*info_, given) : info_->prepare(given);
}

std::unique_ptr<Solver> make_solver(std::string_view spec, const Grid& grid, Moves moves,
                                    const std::vector<SolverInfo>& catalog) {
  return make_solver(spec, GridProblem{grid, moves}, catalog);
}

std::unique_ptr<Solver> make_solver(std::string_view spec, const GridProblem& problem,
                                    const std::vector<SolverInfo>& catalog) {
  const SolverChoice choice(spec, catalog);
  if (const auto refusal = refusal_of(choice.info(), Needs::of(problem))) throw InputError(*refusal);
  return choice.prepare(problem);
}

}  // namespace mazebench
