#include "mazebench/algorithms/choice.hpp"

#include <tbb/task_arena.h>

#include <algorithm>

#include "mazebench/common/text.hpp"

namespace mazebench {

SolverChoice::SolverChoice(std::string_view spec, const std::vector<SolverInfo>& catalog)
    : info_(&find_named(catalog, spec_name(spec), "solver")), parameters_(info_->parameters, spec) {}

bool SolverChoice::supports(Moves moves) const {
  return std::find(info_->moves.begin(), info_->moves.end(), moves) != info_->moves.end();
}

std::optional<std::string> SolverChoice::refusal(Moves moves, std::int64_t loops) const {
  if (!supports(moves)) {
    return fmt::format("{} does not support moves {}", info_->name, to_string(moves));
  }
  if (info_->needs_no_loops && loops > 0) {
    return fmt::format("{} needs a maze without loops, and this one has {} under moves {}", info_->name,
                       loops, to_string(moves));
  }
  return std::nullopt;
}

std::unique_ptr<Solver> SolverChoice::prepare(const Grid& grid, Moves moves, std::size_t stack_limit,
                                              Probe* probe) const {
  const int threads = info_->parallel ? tbb::this_task_arena::max_concurrency() : 1;
  return info_->prepare({grid, moves, parameters_, stack_limit, threads, probe});
}

std::unique_ptr<Solver> make_solver(std::string_view spec, const Grid& grid, Moves moves,
                                    const std::vector<SolverInfo>& catalog) {
  const SolverChoice choice(spec, catalog);
  if (const auto refusal = choice.refusal(moves, 0)) throw InputError(*refusal);
  return choice.prepare(grid, moves);
}

}  // namespace mazebench
