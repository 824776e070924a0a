// The parallel solvers on grids large enough to take their parallel paths.
#define HWY_COMPILE_ALL_ATTAINABLE  // as the kernels do
#include <hwy/highway.h>

#include "mazebench/bench/verify/tasks.hpp"
#include "mazebench/generators/generator.hpp"
#include "solver_checks.hpp"

namespace mazebench {
namespace {

const std::vector<Solved>& large_cases() {
  static const std::vector<Solved> cases = [] {
    Random random(3);
    std::vector<Solved> made;
    for (const char* spec :
         {"backtracker", "kruskal", "spiral", "wilson:braid=0.02", "backtracker:braid=0.5",
          "prim:solvable=false", "kruskal:corridor=3", "random:density=0.38", "cave", "open"}) {
      const Point size{730 + random.below(400), 730 + random.below(60)};
      const Exercise exercise = make_exercise(generate(spec, size.x, size.y, random.next()).grid, 2, random);
      made.push_back({exercise, Moves::four});
      if (exercise.grid.open_cells() % 2 == 0) made.push_back({exercise, Moves::eight});
    }
    // One open pillar is patched for the skeleton, and makes every cell a node for the other solvers.
    Grid irregular = generate("backtracker", 601, 401, 5).grid;
    irregular.set_open({300, 200});
    made.push_back({make_exercise(irregular, 4, random), Moves::four});
    return made;
  }();
  return cases;
}

TEST(Parallel, RightOnEveryVectorTarget) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  EXPECT_TRUE(targets.back() == HWY_SCALAR || targets.back() == HWY_EMU128);
  std::vector<Solved> small;
  for (const Exercise& exercise : conformance_exercises(11)) small.push_back({exercise, Moves::four});
  for (const std::int64_t target : targets) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    for (const char* solver : {"parallel-fill", "parallel-contract", "auto"}) {
      expect_right_answers(solver, 1, small);
      expect_right_answers(solver, 2, large_cases());
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

// These keep many tiles, levels or buckets, and reuse them from query to query.
TEST(LargeGrids, DetourAndJpsAgreeWithTheReference) {
  Random random(4);
  for (const char* spec : {"random:density=0.2", "random:density=0.39", "cave", "rooms", "prim:holes=0.05",
                           "open:solvable=false"}) {
    const Point size{639 + random.below(3), 703 + random.below(3)};
    const Grid grid = generate(spec, size.x, size.y, random.next()).grid;
    const std::vector<Query> queries = make_exercise(grid, 10, random).queries;
    for (const auto& [name, moves] :
         {std::pair("detour", Moves::four), {"auto", Moves::four}, {"jps", Moves::octile}}) {
      const auto solver = make_solver(name, grid, moves);
      for (const Query query : queries) {
        const Checked found = check_path({grid, moves}, query.start, {&query.goal, 1}, solver->search(query));
        ASSERT_EQ(found.fault, "") << name << " on " << spec;
        ASSERT_TRUE(found.answer.length == reference_answer({grid, moves}, query).length)
            << name << " on " << spec;
      }
    }
  }
}

TEST(Parallel, RightOnAnyNumberOfThreads) {
  for (const char* solver : {"parallel-frontier", "parallel-frontier:grain=1", "parallel-bfs:grain=64",
                             "parallel-fill", "parallel-contract", "auto"}) {
    for (const int threads : {1, 2, 3, 8}) expect_right_answers(solver, threads, large_cases());
  }
}

double work_over_span(const char* solver, const char* family, int threads) {
  const Maze maze = generate(family, 2001, 2001, 1);
  Probe probe;
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(
      [&] { make_solver(solver, maze.grid)->search({maze.starts[0], maze.goals[0]}, probe); });
  return static_cast<double>(probe.work) / static_cast<double>(probe.span);
}

TEST(Parallel, CountsShowWorkForMoreThanTwoThreads) {
  EXPECT_LE(work_over_span("parallel-frontier", "kruskal:holes=0.02", 2), 2);
  EXPECT_GT(work_over_span("parallel-frontier", "kruskal:holes=0.02", 8), 3);
  EXPECT_GT(work_over_span("parallel-contract", "backtracker", 8), 3);
  EXPECT_EQ(work_over_span("parallel-bfs", "spiral", 8), 1);
}

}  // namespace
}  // namespace mazebench
