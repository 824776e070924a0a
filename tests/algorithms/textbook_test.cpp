// What the textbook's solvers promise beyond a right answer.
#include <fmt/format.h>

#include <deque>
#include <numbers>

#include "task_checks.hpp"

namespace mazebench {
namespace {

const std::array heuristics{"manhattan", "octile", "chebyshev", "euclidean", "zero"};

TEST(Astar, PromisesWhatItsHeuristicAndTheMovesAllow) {
  const auto bound = [](const char* spec, Moves moves) {
    return SolverChoice(spec, builtin_solvers()).bound(moves);
  };
  for (const char* heuristic : heuristics)
    EXPECT_EQ(bound((std::string("astar:heuristic=") + heuristic).c_str(), Moves::four), 1);
  EXPECT_EQ(bound("astar:heuristic=manhattan:weight=1.5", Moves::eight), 3);
  EXPECT_NEAR(bound("astar:heuristic=manhattan", Moves::octile), std::numbers::sqrt2, 1e-9);
  EXPECT_NEAR(bound("astar:heuristic=euclidean", Moves::eight), std::numbers::sqrt2, 1e-9);
  EXPECT_EQ(bound("astar:heuristic=euclidean", Moves::octile), 1);
  EXPECT_EQ(bound("astar:heuristic=chebyshev", Moves::eight), 1);
}

TEST(Astar, KeepsItsBoundWithEveryHeuristicAndRuleForTies) {
  Random random(2);
  std::deque<Exercise> exercises;
  std::vector<Posed> cases;
  for (const char* family : {"random", "rooms", "kruskal:holes=0.2", "open:solvable=false",
                             "random:terrain=noise", "open:terrain=patches:max_cost=900"}) {
    for (const TaskKind task : {TaskKind::path, TaskKind::nearest}) {
      Exercise& exercise = exercises.emplace_back(exercise_of(family, {41, 33}, random));
      exercise.task = task;
      if (task == TaskKind::nearest)
        exercise.goals = {exercise.queries[0].goal, exercise.queries.back().goal};
      for (const Moves moves : every_rule) cases.emplace_back(exercise, moves, 8);
    }
  }
  for (const char* heuristic : heuristics) {
    for (const char* rest : {"ties=newest", "ties=oldest", "ties=deep:weight=1.5", "ties=shallow"})
      expect_answers(fmt::format("astar:heuristic={}:{}", heuristic, rest), 1, cases);
  }
}

TEST(Astar, TiesDecideHowMuchOfOpenGroundIsExpanded) {
  const Grid grid = grid_of({"......", "......", "......", "......"});
  const auto expanded = [&](const char* spec) {
    return counts_of(spec, grid, Moves::four, {{0, 0}, {5, 3}}).at("expanded");
  };
  EXPECT_EQ(expanded("astar:ties=deep"), 9);
  EXPECT_EQ(expanded("astar:ties=shallow"), 24);
  EXPECT_EQ(expanded("astar:ties=oldest"), 24);
}

TEST(Astar, ExpandsTheSameCellsWhenEveryCellCostsThree) {
  Random random(3);
  const Exercise plain = make_exercise(generate("random:density=0.1", 31, 23, 1).grid, 4, random);
  Exercise dear = plain;
  dear.costs = {dear.grid, std::vector<double>(dear.grid.cells(), 3)};
  for (const char* spec : {"astar:ties=deep", "astar:heuristic=octile:ties=shallow",
                           "astar:heuristic=chebyshev:ties=oldest", "astar:heuristic=zero"}) {
    const SolverChoice choice(spec, builtin_solvers());
    for (const Moves moves : {Moves::eight, Moves::octile}) {
      const auto expanded = [&](const Exercise& exercise) {
        Probe probe;
        choice.prepare(exercise.problem(moves))->search(exercise.queries[0], probe);
        return probe.expanded;
      };
      EXPECT_EQ(expanded(dear), expanded(plain)) << spec << ", moves " << to_string(moves);
    }
  }
}

TEST(Walkers, ReturnTheirWholeWalk) {
  const Grid grid = grid_of({"...#.", ".###.", "....."});
  const Query query{{0, 0}, {4, 0}};
  // Two steps into the dead end and two back, and then eight round the wall.
  EXPECT_EQ(make_solver("tremaux", grid)->search(query).size(), 1 + 4 + 8);
  EXPECT_EQ(make_solver("flood-fill", grid)->search(query).size(), 1 + 4 + 8);
}

TEST(FloodFill, ForgetsTheWallsOfEarlierQueries) {
  const Maze maze = generate("kruskal:braid=0.3", 33, 33, 1);
  const auto mouse = make_solver("flood-fill", maze.grid);
  const Path first = mouse->search({maze.starts[0], maze.goals[0]});
  EXPECT_EQ(mouse->search({maze.starts[0], maze.goals[0]}), first);
}

TEST(IterativeDeepening, TakesPolynomialTimeOnOpenGround) {
  Grid grid = generate("open", 42, 42, 1).grid;
  for (const Point wall : {Point{39, 40}, {40, 39}}) grid.set_open(wall, false);
  for (const char* solver : {"iddfs", "ida-star"})
    EXPECT_LT(counts_of(solver, grid, Moves::four, {{1, 1}, {40, 40}}).at("expanded"), 80 * grid.cells())
        << solver;
}

TEST(WallFollower, DeclinesOnlyWhereALoopMayHideTheGoal) {
  const Grid ring = grid_of({".....#.", ".###.#.", ".#.#.#.", ".###.##", ".....#."});
  const auto solver = make_solver("wall-follower", ring);
  EXPECT_EQ(solver->search({{0, 0}, {4, 4}}).back(), (Point{4, 4}));
  EXPECT_THROW(solver->search({{0, 0}, {2, 2}}), QueryDeclined);
  EXPECT_TRUE(solver->search({{6, 0}, {6, 4}}).empty());
}

TEST(Extents, AreTheWidestFrontierAndTheDeepestLevel) {
  const Grid cross = grid_of({"##.##", "##.##", ".....", "##.##", "##.##"});
  for (const char* solver : {"bfs", "dijkstra", "astar:heuristic=zero:ties=oldest"}) {
    const auto counts = counts_of(solver, cross, Moves::four, {{2, 2}, {0, 2}});
    EXPECT_EQ(counts.at("frontier"), 4) << solver;
    EXPECT_EQ(counts.at("depth"), 2) << solver;
  }
  const Grid corridor = grid_of({"......"});
  for (const char* solver :
       {"dfs-recursive", "dfs-stack", "clockwise", "iddfs", "ida-star", "tremaux", "greedy", "astar"})
    EXPECT_EQ(counts_of(solver, corridor, Moves::four, {{0, 0}, {5, 0}}).at("depth"), 5) << solver;
}

TEST(Catalog, NeverSuggestsAnotherAlgorithm) {
  const Grid grid = grid_of({"."});
  EXPECT_THAT([&] { make_solver("dfs", grid); }, refuses_with("did you mean 'dfs-recursive' or 'dfs-stack'"));
  for (const char* name : {"gbfs", "ucs", "rrt"})
    EXPECT_THAT([&] { make_solver(name, grid); }, refuses_with("choose among"));
}

}  // namespace
}  // namespace mazebench
