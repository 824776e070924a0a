// Costs, fields and several goals: every solver that takes them, against the reference and an oracle.
#include <hwy/targets.h>

#include <cmath>

#include "mazebench/algorithms/parallel/tiles/tile_search.hpp"
#include "task_checks.hpp"

namespace mazebench {
namespace {

void give_costs(Exercise& exercise, const std::function<double()>& draw) {
  std::vector<double> costs(exercise.grid.cells());
  std::generate(costs.begin(), costs.end(), draw);
  exercise.costs = {exercise.grid, costs};
}

class EachTask : public testing::TestWithParam<TaskKind> {};

TEST_P(EachTask, EverySolverAgreesWithTheReference) {
  const std::vector<Exercise> exercises = conformance_exercises(5, GetParam(), true);
  const std::vector<Posed> cases = under_every_rule(exercises);
  for (const SolverInfo& info : builtin_solvers()) expect_answers(info.name, 2, cases);
  for (const char* spec : {"astar:weight=1.5", "astar:weight=3:reopen=true", "parallel-bfs:grain=4"})
    expect_answers(spec, 3, cases);
}

INSTANTIATE_TEST_SUITE_P(Costs, EachTask, testing::ValuesIn(every_task),
                         [](const auto& task) { return std::string(to_string(task.param)); });

TEST(Costs, TheReferenceAgreesWithPlainRelaxation) {
  for (const Exercise& exercise : conformance_exercises(3, TaskKind::path, true)) {
    for (const Moves moves : every_rule) {
      const GridProblem problem = exercise.problem(moves);
      const Grid& grid = exercise.grid;
      if (grid.cells() > 700) continue;
      DistanceField field(grid.cells(), HUGE_VAL);
      field[grid.index_of(exercise.queries[1].start)] = 0;
      for (std::deque changed{exercise.queries[1].start}; !changed.empty(); changed.pop_front()) {
        for (const Point step : steps_of(moves)) {
          const Point from = changed.front();
          if (!grid.can_step(from, step, moves)) continue;
          const double through = field[grid.index_of(from)] + problem.cost_of(from, step);
          if (through >= field[grid.index_of(from + step)]) continue;
          field[grid.index_of(from + step)] = through;
          changed.push_back(from + step);
        }
      }
      const double length = reference_answer(problem, exercise.queries[1]).length.value();
      const double expected = field[grid.index_of(exercise.queries[1].goal)];
      ASSERT_TRUE(length == expected || std::abs(length / expected - 1) < 1e-12)
          << length << " against " << expected;
    }
  }
}

TEST(Costs, AStepPaysForTheCellEnteredOrForTheMean) {
  const Grid grid = grid_of({"..", ".."});
  const CellCosts costs(grid, std::vector<double>{1, 20, 30, 5});
  const auto length = [&](Moves moves, StepCostRule rule) {
    return reference_answer({grid, moves, costs, rule}, {{0, 0}, {1, 1}}).length.value();
  };
  EXPECT_EQ(length(Moves::four, StepCostRule::enter), 25);
  EXPECT_EQ(length(Moves::four, StepCostRule::mean), 23);
  EXPECT_EQ(length(Moves::eight, StepCostRule::enter), 5);
  EXPECT_EQ(length(Moves::eight, StepCostRule::mean), 3);
  EXPECT_DOUBLE_EQ(length(Moves::octile, StepCostRule::enter), 5 * std::sqrt(2.0));
  EXPECT_DOUBLE_EQ(length(Moves::octile, StepCostRule::mean), 14 * std::sqrt(2.0));
}

TEST(Tiles, AreRightRoundTheirEdgesOnEveryVectorTarget) {
  Random random(4);
  std::vector<Exercise> exercises;
  for (const int width : {31, 32, 33, 62, 63, 64, 94}) {
    for (const char* spec :
         {"open:terrain=noise", "random:terrain=hills:max_cost=255", "random:density=0.35",
          "kruskal:terrain=noise:max_cost=2000", "kruskal:braid=0.5:terrain=noise:max_cost=65535"})
      exercises.push_back(exercise_of(spec, {width, 61 + random.below(5)}, random));
    give_costs(exercises.emplace_back(exercise_of("random", {width, 63}, random)),
               [&] { return 0.01 * (1 + random.below(999)); });
  }
  const std::vector<Posed> cases = under_every_rule(exercises, 2);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    expect_answers("parallel-tiles", 1, cases);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Tiles, AreRightOnAnyNumberOfThreads) {
  Random random(6);
  std::vector<Exercise> exercises;
  for (const char* spec : {"open:terrain=noise", "rooms:terrain=margins", "cave:terrain=patches:max_cost=900",
                           "random", "open:terrain=hills:solvable=false"})
    exercises.push_back(exercise_of(spec, {370 + random.below(5), 311}, random));
  const std::vector<Posed> cases = under_every_rule(exercises, 2);
  for (const int threads : {1, 2, 3, 8}) expect_answers("parallel-tiles", threads, cases);
  expect_answers("auto", 2, cases);
}

TEST(Costs, NothingOverflowsOrVanishesInALongCorridor) {
  Random random(8);
  std::vector<Exercise> exercises;
  for (const TaskKind task : {TaskKind::path, TaskKind::field}) {
    const std::array<std::function<double()>, 4> draws{
        [] { return 65'535.0; }, [] { return CellCosts::most_allowed; },
        [] { return CellCosts::least_allowed; }, [&] { return random.chance(0.5) ? 1e9 : 1e-9; }};
    for (const auto& draw : draws) {
      // The first passes 2^32.
      Exercise& exercise = exercises.emplace_back(
          exercise_of("spiral", &draw == draws.data() ? Point{401, 341} : Point{71, 67}, random));
      const Query ends = farthest_ends(exercise.grid, Moves::four);
      exercise.queries = {ends};
      exercise.task = task;
      give_costs(exercise, draw);
    }
  }
  const std::vector<Posed> cases = under_every_rule(exercises);
  EXPECT_GT(cases[0].answers[0].length.value(), 0x1p32);
  for (const SolverInfo& info : builtin_solvers()) expect_answers(info.name, 2, cases);
}

TEST(Fields, GrowFromSeveralSources) {
  Random random(9);
  for (const char* spec :
       {"random", "kruskal", "random:terrain=noise", "kruskal:terrain=noise:max_cost=900"}) {
    const Exercise exercise = exercise_of(spec, {201, 90}, random);
    Path sources;
    for (const Query query : exercise.queries) sources.push_back(query.start);
    for (const Moves moves : every_rule) {
      GridProblem problem = exercise.problem(moves);
      problem.task = TaskKind::field;
      for (const SolverInfo& info : builtin_solvers()) {
        if (refusal_of(info, Needs::of(problem))) continue;
        const std::unique_ptr<Solver> solver = make_solver(info.name, problem);
        // More often than a byte has marks for.
        for (int turn = 0; turn < 32; ++turn) solver->nearest(sources[1], {sources[1]});
        EXPECT_EQ(check_field(problem, sources, solver->distances(sources)).fault, "")
            << info.name << " on " << spec;
      }
    }
  }
}

TEST(Tiles, GiveUpWhereARivalIsQuicker) {
  const auto gives_up = [](const char* spec, double rival_work) {
    const Maze maze = generate(spec, 401, 401, 1);
    TileSearch search({maze.grid, Moves::four, maze.costs}, rival_work);
    return !search.distances(maze.starts, nullptr) && search.gave_up();
  };
  EXPECT_TRUE(gives_up("backtracker:terrain=noise", 6));
  EXPECT_FALSE(gives_up("open:terrain=hills", 100));
}

}  // namespace
}  // namespace mazebench
