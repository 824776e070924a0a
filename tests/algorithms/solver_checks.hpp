#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <map>

#include "../support.hpp"
#include "mazebench/algorithms/choice.hpp"
#include "mazebench/algorithms/counters.hpp"
#include "mazebench/algorithms/support/declining.hpp"
#include "mazebench/bench/verify/conformance.hpp"
#include "mazebench/bench/verify/structure.hpp"

namespace mazebench {

inline constexpr std::array every_rule{Moves::four, Moves::eight, Moves::octile};

// An exercise with the oracle's answers under one movement rule.
struct Solved {
  Exercise exercise;
  Moves moves;
  std::int64_t loops = count_loops(exercise.grid, moves);
  std::vector<double> lengths = [this] {
    std::vector<double> found;
    found.reserve(exercise.queries.size());
    for (const Query query : exercise.queries) found.push_back(oracle_length(exercise.grid, moves, query));
    return found;
  }();
};

// Less than `check` allows, since a sanitizer makes each step slow.
inline bool is_too_large_for(const SolverInfo& solver, const Exercise& exercise) {
  return solver.can_be_quadratic && exercise.grid.cells() > 1500;
}

// One preparation for each exercise. The last query goes through the counting probe.
inline void expect_right_answers(const std::string& spec, int threads, const std::vector<Solved>& cases) {
  SCOPED_TRACE(spec + " on " + std::to_string(threads) + " threads");
  const SolverChoice choice(spec, builtin_solvers());
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute([&] {
    for (const auto& [exercise, moves, loops, lengths] : cases) {
      if (refusal_of(choice.info(), {moves}, loops) || is_too_large_for(choice.info(), exercise)) continue;
      // Tiny grids come by the thousand, so their indexes do not go through a file.
      const std::unique_ptr<Solver> solver =
          exercise.grid.cells() <= 16 ? choice.info().prepare(choice.setup({exercise.grid, moves}, 64 << 20))
                                      : choice.prepare({exercise.grid, moves}, 64 << 20);
      for (std::size_t i = 0; i < lengths.size(); ++i) {
        Probe probe;
        try {
          const Path path = i + 1 < lengths.size() ? solver->search(exercise.queries[i])
                                                   : solver->search(exercise.queries[i], probe);
          ASSERT_TRUE(is_right(exercise.grid, moves, exercise.queries[i], path, lengths[i],
                               choice.bound(moves) == 1));
        } catch (const QueryDeclined&) {
          ASSERT_GT(loops, 0);
        }
      }
    }
  });
}

inline std::map<std::string, std::uint64_t> counts_of(const char* solver, const Grid& grid, Moves moves,
                                                      Query query) {
  Counters counters;
  Probe probe{.counters = &counters};
  make_solver(solver, grid, moves)->search(query, probe);
  const auto values = counters.take(probe).values;
  std::map<std::string, std::uint64_t> counts{{"expanded", probe.expanded}};
  for (std::size_t place = 0; place < counters.size(); ++place)
    counts[std::string(counters.name(place))] = static_cast<std::uint64_t>(values[place]);
  return counts;
}

}  // namespace mazebench
