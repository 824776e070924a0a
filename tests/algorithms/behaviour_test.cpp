// What single solvers promise beyond a right answer.
#include <set>

#include "../support.hpp"
#include "mazebench/algorithms/choice.hpp"
#include "mazebench/algorithms/support/ring_of_heaps.hpp"
#include "mazebench/generators/generator.hpp"

namespace mazebench {
namespace {

std::uint64_t expanded(const char* solver, const Grid& grid, Moves moves, Query query) {
  Probe probe;
  make_solver(solver, grid, moves)->search(query, probe);
  return probe.expanded;
}

TEST(DfsStack, PopsWestFirstBecauseItPushesItLast) {
  EXPECT_EQ(make_solver("dfs-stack", grid_of({"...", "..."}))->search({{1, 0}, {2, 0}}),
            (Path{{1, 0}, {0, 0}, {0, 1}, {1, 1}, {2, 1}, {2, 0}}));
}

TEST(DepthFirstSearches, ExpandTheSameCellsAndReturnTheSamePath) {
  for (const char* family : {"kruskal", "kruskal:braid=0.5", "cave", "open"}) {
    const Maze maze = generate(family, 61, 41, 1);
    const Query query{maze.starts[0], maze.goals[0]};
    for (const Moves moves : {Moves::four, Moves::eight}) {
      for (const char* solver : {"dfs-recursive", "boost-dfs"}) {
        SCOPED_TRACE(std::string(solver) + " on " + family);
        EXPECT_EQ(expanded(solver, maze.grid, moves, query), expanded("dfs-stack", maze.grid, moves, query));
        EXPECT_EQ(make_solver(solver, maze.grid, moves)->search(query),
                  make_solver("dfs-stack", maze.grid, moves)->search(query));
      }
    }
  }
}

TEST(RingOfHeaps, GivesTheLeastEntryWhilePrioritiesRiseAndFall) {
  constexpr Cost spread = 100'000;
  RingOfHeaps queue(spread, 128);
  Random random(1);
  queue.reset({spread, {0, 0}});
  std::multiset<Cost> waiting{spread};
  for (int step = 0; step < 20'000; ++step) {
    const Cost least = queue.pop([](OpenCell) { return false; }).priority;
    ASSERT_EQ(least, *waiting.begin());
    waiting.erase(waiting.begin());
    for (int pushes = waiting.size() < 300 ? 2 : 0; pushes > 0; --pushes) {
      const Cost priority = least - 10 + random.below(spread / 2);
      queue.push({priority, {step, pushes}});
      waiting.insert(priority);
    }
  }
}

TEST(Clockwise, TriesSouthEastThenSouthThenWest) {
  const Grid grid = grid_of({"..", ".."});
  EXPECT_EQ(make_solver("clockwise", grid, Moves::eight)->search({{0, 0}, {1, 0}}),
            (Path{{0, 0}, {1, 1}, {0, 1}, {1, 0}}));
  EXPECT_EQ(make_solver("clockwise", grid)->search({{0, 0}, {1, 0}}), (Path{{0, 0}, {0, 1}, {1, 1}, {1, 0}}));
}

TEST(DfsRecursive, ReportsItsStackLimitAndCanSearchAgain) {
  const Grid grid = grid_of({std::string(50'000, '.')});
  const auto solver =
      SolverChoice("dfs-recursive", builtin_solvers()).prepare({grid, Moves::four}, 128 << 10);
  EXPECT_THROW(solver->search({{0, 0}, {49'999, 0}}), StackOverflow);
  EXPECT_EQ(solver->search({{0, 0}, {9, 0}}).size(), 10);
}

TEST(Astar, TiesAreExactSoOpenGroundCostsOnlyThePath) {
  const Grid grid = generate("open", 400, 300, 1).grid;
  EXPECT_EQ(expanded("astar", grid, Moves::octile, {{1, 1}, {398, 177}}), 398);
  EXPECT_EQ(expanded("astar", grid, Moves::four, {{1, 1}, {398, 177}}), 397 + 176 + 1);
  EXPECT_EQ(expanded("jps", grid, Moves::octile, {{1, 1}, {398, 177}}), 1);
}

TEST(Detour, LeavesMostOfItsLastLevelAlone) {
  Grid grid = generate("open", 2000, 2000, 1).grid;
  EXPECT_EQ(expanded("detour", grid, Moves::four, {{1, 1}, {1998, 1998}}), 2 * 1997 + 1);
  grid.set_open({1, 1998}, false);
  grid.set_open({1998, 1}, false);
  EXPECT_LT(expanded("detour", grid, Moves::four, {{1, 1}, {1998, 1998}}), grid.cells() / 10);
}

TEST(Auto, NearEndsInAMazeDoNotPayForTheArea) {
  const Grid grid = generate("kruskal", 2001, 2001, 1).grid;
  const Path path = make_solver("bfs", grid)->search({{1001, 1001}, {1, 1}});
  for (const Moves moves : {Moves::four, Moves::eight})
    EXPECT_LT(expanded("auto", grid, moves, {path[0], path[30]}), grid.cells() / 1000);
}

TEST(Auto, NearEndsStayCheapAfterAFarQuery) {
  const Maze maze = generate("spiral", 1001, 1001, 1);
  const Query far{maze.starts[0], maze.goals[0]};
  const Path path = make_solver("bfs", maze.grid)->search(far);
  const Query near{path[path.size() / 2], path[path.size() / 2 + 10]};
  for (const Moves moves : {Moves::four, Moves::eight, Moves::octile}) {
    const auto solver = make_solver("auto", maze.grid, moves);
    solver->search(far);
    Probe probe;
    solver->search(near, probe);
    EXPECT_LT(probe.work, maze.grid.cells() / 1000) << to_string(moves);
  }
}

TEST(Auto, TakesOctileAsMovesFourAmongPillars) {
  const Maze maze = generate("kruskal:braid=1", 301, 301, 1);
  const Query query{maze.starts[0], maze.goals[0]};
  for (const char* solver : {"auto", "parallel-contract"})
    EXPECT_EQ(expanded(solver, maze.grid, Moves::octile, query),
              expanded(solver, maze.grid, Moves::four, query));
}

TEST(Auto, BuildsNoSkeletonForLoopsThatItCannotCompare) {
  for (const auto& [family, moves] :
       {std::pair("kruskal:braid=0.05", Moves::eight), {"prim:braid=0.04", Moves::eight}}) {
    const Maze maze = generate(family, 2001, 1001, 1);
    const Query query{maze.starts[0], maze.goals[0]};
    EXPECT_EQ(expanded("auto", maze.grid, moves, query),
              expanded("parallel-frontier", maze.grid, moves, query))
        << family;
  }
}

TEST(Auto, CountsASerialFallbackOnItsCriticalPath) {
  const Maze maze = generate("random", 301, 301, 1);
  Probe probe;
  make_solver("auto", maze.grid, Moves::octile)->search({maze.starts[0], maze.goals[0]}, probe);
  EXPECT_GE(probe.span, probe.expanded);
}

TEST(Preparation, CountsItsWorkAndSpan) {
  const Grid grid = generate("kruskal", 2101, 2101, 1).grid;
  const auto counted = [&](const char* solver) {
    Probe probe;
    SolverChoice(solver, builtin_solvers()).prepare({grid, Moves::four}, default_stack_limit, &probe);
    return probe;
  };
  EXPECT_EQ(counted("parallel-bfs").span, counted("parallel-bfs").work);
  EXPECT_GT(counted("parallel-fill").work, 2 * counted("parallel-fill").span);
  EXPECT_EQ(counted("auto").work, 0);
}

TEST(Neighbours, CostTheSameWorkOnAnyArea) {
  const auto work = [](int side) {
    const Grid grid = generate("open", side, side, 1).grid;
    Probe probe;
    make_solver("parallel-frontier", grid)->search({{200, 200}, {201, 200}}, probe);
    return probe.work;
  };
  EXPECT_EQ(work(500), work(2000));
}

TEST(Catalog, SuggestsTheNearestName) {
  const Grid grid = grid_of({"."});
  EXPECT_THAT([&] { make_solver("astra", grid); }, refuses_with("did you mean 'astar'"));
  EXPECT_THAT([&] { make_solver("parallel-bfs:gain=4", grid); }, refuses_with("did you mean 'grain'"));
  EXPECT_THAT([&] { make_solver("jps", grid); }, refuses_with("does not support moves 4"));
}

}  // namespace
}  // namespace mazebench
