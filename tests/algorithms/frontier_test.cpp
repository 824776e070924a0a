// The frontier search and what auto builds on it, against the reference.
#include <hwy/targets.h>

#include <deque>

#include "task_checks.hpp"

namespace mazebench {
namespace {

std::vector<Posed> posed_for_every_task(std::initializer_list<const char*> families,
                                        std::initializer_list<Point> sizes,
                                        std::initializer_list<Moves> rules, std::size_t queries) {
  // The problems refer to their grids.
  static std::deque<Exercise> exercises;
  Random random(7);
  std::vector<Posed> cases;
  for (const char* family : families) {
    for (const Point size : sizes) {
      Exercise& exercise = exercises.emplace_back(
          make_exercise(generate(family, size.x, size.y, random.next()).grid, 6, random));
      for (const TaskKind task : every_task) {
        exercise.task = task;
        exercise.goals.clear();
        if (task == TaskKind::nearest)
          exercise.goals = {exercise.queries[0].goal, exercise.queries.back().goal};
        for (const Moves moves : rules)
          cases.emplace_back(exercise, moves, task == TaskKind::path ? queries : 2);
      }
    }
  }
  return cases;
}

std::uint64_t counted(std::uint64_t Probe::* count, const char* solver, const Grid& grid, Moves moves,
                      Query query) {
  Probe probe;
  make_solver(solver, grid, moves)->search(query, probe);
  return probe.*count;
}

TEST(Windows, AreRightRoundTheirEdgesOnEveryVectorTarget) {
  const std::vector<Posed> cases = posed_for_every_task(
      {"open", "random:density=0.37", "kruskal:braid=0.4", "backtracker", "prim:solvable=false"},
      {{17, 65}, {31, 49}, {32, 48}, {33, 47}, {63, 33}, {64, 64}, {65, 15}, {97, 95}, {129, 67}},
      {Moves::four, Moves::eight}, 8);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    expect_answers("parallel-frontier", 1, cases);
  }
  hwy::SetSupportedTargetsForTest(0);
}

// Ends this far apart bring in the beam, the pruning and long runs between two looks.
TEST(Windows, AreRightBetweenFarEndsOnAnyNumberOfThreads) {
  const std::vector<Posed> cases =
      posed_for_every_task({"open", "random:density=0.15", "random:density=0.33", "cave", "rooms",
                            "kruskal:braid=1", "wilson:holes=0.1", "open:solvable=false"},
                           {{1025, 161}, {131, 897}}, {Moves::four, Moves::eight}, 8);
  for (const int threads : {1, 2, 3, 8}) expect_answers("parallel-frontier:grain=3", threads, cases);
  expect_answers("auto", 2, cases);
}

TEST(Windows, GiveTheFieldOfSeveralSources) {
  Random random(5);
  for (const char* family : {"random:density=0.38", "spiral", "kruskal:braid=0.2"}) {
    const Grid grid = generate(family, 203, 171, random.next()).grid;
    std::vector<Point> sources;
    for (const Query query : make_exercise(grid, 4, random).queries) sources.push_back(query.goal);
    for (const Moves moves : {Moves::four, Moves::eight}) {
      for (const char* solver : {"parallel-frontier", "auto"})
        EXPECT_TRUE(make_solver(solver, grid, moves)->distances(sources) ==
                    make_solver("bfs", grid, moves)->distances(sources))
            << solver << " on " << family;
    }
  }
}

TEST(Windows, ShowEveryCellOfThePathAsExpanded) {
  for (const int side : {9, 21, 131}) {
    const Maze maze = generate("cave", side + 8, side, 2);
    Grid shown(maze.grid.width(), maze.grid.height());
    const std::function<void(Point)> observer = [&](Point cell) { shown.set_open(cell); };
    Probe probe{.observer = &observer};
    for (const Point cell :
         make_solver("parallel-frontier", maze.grid)->search({maze.starts[0], maze.goals[0]}, probe))
      ASSERT_TRUE(shown.is_open(cell)) << side;
  }
}

TEST(Windows, LeaveOutWhatTheBeamRulesOut) {
  const Maze maze = generate("random:density=0.1", 2001, 2001, 1);
  const Query query{maze.starts[0], maze.goals[0]};
  EXPECT_LT(counted(&Probe::expanded, "parallel-frontier", maze.grid, Moves::eight, query),
            maze.grid.open_cells() / 5);
}

TEST(Octile, AutoIsRightWhereItTakesTiles) {
  const std::vector<Posed> cases = posed_for_every_task(
      {"random:density=0.1", "random", "cave", "kruskal:holes=0.05"}, {{1101, 131}}, {Moves::octile}, 6);
  for (const int threads : {1, 3}) expect_answers("auto", threads, cases);
}

TEST(Octile, AutoLeavesThinMazesToJps) {
  const Maze maze = generate("kruskal:holes=0.002", 801, 801, 1);
  EXPECT_FALSE(
      counts_of("auto", maze.grid, Moves::octile, {maze.starts[0], maze.goals[0]}).contains("tiles"));
}

// One way has 577 diagonals where the other has 816 straight steps, which is shorter by 0.0012.
TEST(Octile, TellsApartLengthsThatDifferByAHair) {
  Grid grid(1410, 730);
  const auto dig = [&](Point from, Point step, int count) {
    for (; count > 0; --count) {
      for (const Point part : {Point{}, {step.x, 0}, {0, step.y}, step}) grid.set_open(from + part);
      from = from + step;
    }
    return from;
  };
  const Point start{1, 600};
  const Point goal =
      dig(dig(dig(dig(dig(start, {0, -1}, 4), {1, -1}, 289), {1, 0}, 800), {1, 1}, 288), {0, 1}, 5);
  ASSERT_EQ(dig(dig(dig(start, {0, 1}, 124), {1, 0}, goal.x - start.x), {0, -1}, 124), goal);
  for (const char* solver : {"auto", "parallel-tiles", "jps"})
    EXPECT_EQ(make_solver(solver, grid, Moves::octile)->search({start, goal}).size(), 1 + 2 * 124 + 577 + 800)
        << solver;
}

TEST(NearEnds, CostTheSameOnAnyArea) {
  const Query query{{200, 200}, {209, 204}};
  const Grid small = generate("open", 1000, 1000, 1).grid;
  const Grid large = generate("open", 3000, 3000, 1).grid;
  for (const Moves moves : every_rule)
    EXPECT_EQ(counted(&Probe::work, "auto", small, moves, query),
              counted(&Probe::work, "auto", large, moves, query));
}

TEST(NearEnds, KeepJpsFromScanningTheGrid) {
  const Grid grid = generate("open", 2001, 2001, 1).grid;
  const std::uint64_t scanned =
      counts_of("jps", grid, Moves::octile, {{1000, 1000}, {1009, 1004}}).at("scanned");
  EXPECT_LT(scanned, 25 * grid.width());
}

}  // namespace
}  // namespace mazebench
