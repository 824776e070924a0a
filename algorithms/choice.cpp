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

 private:
  ScratchFolder folder_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace

bool algorithms::supports(const SolverInfo& solver, Moves moves) {
  return std::find(solver.moves.begin(), solver.moves.end(), moves) != solver.moves.end();
}

std::optional<std::string> algorithms::refusal_of(const SolverInfo& solver, Moves moves, std::int64_t loops) {
  if (!supports(solver, moves))
    return fmt::format("{} does not support moves {}", solver.name, to_string(moves));
  if (solver.needs_no_loops && loops > 0) {
    return fmt::format("{} needs a maze without loops, and this one has {} under moves {}", solver.name,
                       loops, to_string(moves));
  }
  return std::nullopt;
}

SolverChoice::SolverChoice(std::string_view spec, const std::vector<SolverInfo>& catalog)
    : info_(&find_named(catalog, spec_name(spec), "solver")),
      parameters_(info_->parameters, spec),
      bound_(info_->shortest ? 1 : HUGE_VAL) {
  if (info_->bound) bound_ = info_->bound(parameters_);
  if (std::isnan(bound_) || bound_ < 1)
    fail("{} declares a bound of {}, and no path is shorter than the shortest", in_quotes(spec), bound_);
}

Setup SolverChoice::setup(const Grid& grid, Moves moves, std::size_t stack_limit) const {
  return {grid, moves, parameters_, stack_limit,
          info_->parallel ? tbb::this_task_arena::max_concurrency() : 1};
}

std::unique_ptr<Solver> SolverChoice::prepare(const Grid& grid, Moves moves, std::size_t stack_limit,
                                              Probe* probe) const {
  Setup given = setup(grid, moves, stack_limit);
  given.probe = probe;
  return info_->build ? std::make_unique<SolverWithIndex>(*info_, given) : info_->prepare(given);
}

std::unique_ptr<Solver> make_solver(std::string_view spec, const Grid& grid, Moves moves,
                                    const std::vector<SolverInfo>& catalog) {
  const SolverChoice choice(spec, catalog);
  if (const auto refusal = choice.refusal(moves, 0)) throw InputError(*refusal);
  return choice.prepare(grid, moves);
}

}  // namespace mazebench
