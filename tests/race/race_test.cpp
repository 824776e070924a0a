// Run under ThreadSanitizer, which fails the test on any data race.

#include <thread>

#include "../support.hpp"
#include "mazebench/algorithms/counters.hpp"
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/generators/generator.hpp"

namespace mazebench {
namespace {

TEST(Races, NoneInTheParallelSolvers) {
  for (const char* family : {"backtracker", "kruskal", "backtracker:braid=0.5", "random"}) {
    const Maze maze = generate(family, 1023, 801, 2);
    const Query query{maze.starts[0], maze.goals[0]};
    const auto check = [&](const char* solver, Moves moves) {
      const Path path = make_solver(solver, maze.grid, moves)->search(query);
      EXPECT_TRUE(is_right(maze.grid, moves, query, path, oracle_length(maze.grid, moves, query), true))
          << solver;
    };
    for (const char* solver :
         {"parallel-bfs:grain=128", "parallel-frontier:grain=4", "parallel-fill", "parallel-contract"})
      check(solver, Moves::four);
    check("parallel-frontier:grain=4", Moves::eight);
  }
}

TEST(Races, NoneInMergingPatchingOrWritingALongPath) {
  for (const char* family :
       {"spiral", "spiral:corridor=2", "backtracker:holes=0.001", "kruskal:holes=0.003"}) {
    const Maze maze = generate(family, 1101, 1101, 2);
    const Query query{maze.starts[0], maze.goals[0]};
    for (const Moves moves : {Moves::four, Moves::eight}) {
      const Path path = make_solver("parallel-contract", maze.grid, moves)->search(query);
      const auto steps = static_cast<double>(make_solver("bfs", maze.grid, moves)->search(query).size() - 1);
      EXPECT_TRUE(is_right(maze.grid, moves, query, path, steps, true)) << family;
    }
  }
}

TEST(Races, NoneInTilesOrFields) {
  const Maze maze = generate("random:density=0.2:terrain=noise", 331, 301, 2);
  const GridProblem problem{maze.grid, Moves::eight, maze.costs};
  const std::unique_ptr<Solver> tiles = make_solver("parallel-tiles", problem);
  const Path sources{maze.starts[0], maze.goals[0]};
  EXPECT_EQ(tiles->nearest(maze.starts[0], maze.goals).back(), maze.goals[0]);
  EXPECT_TRUE(tiles->distances(sources) == make_solver("dijkstra", problem)->distances(sources));
  // Its field is written in several pieces.
  const Grid grid = generate("open", 701, 801, 2).grid;
  for (const char* solver : {"parallel-bfs:grain=64", "parallel-frontier:grain=4"})
    EXPECT_TRUE(make_solver(solver, grid)->distances(sources) == make_solver("bfs", grid)->distances(sources))
        << solver;
}

TEST(Races, NoneInTheRivalsOrInCountingThem) {
  const Maze maze = generate("random:density=0.2", 91, 81, 2);
  const Query query{maze.starts[0], maze.goals[0]};
  for (const std::string solver : {"delta-stepping", "hda", "hda:hash=plain", "multiqueue", "pase",
                                   "parallel-dfs", "parallel-bfs:grain=16"}) {
    Counters counters;
    Probe probe{.counters = &counters};
    const Path path = make_solver(solver, maze.grid)->search(query, probe);
    counters.take(probe);
    EXPECT_TRUE(is_right(maze.grid, Moves::four, query, path, oracle_length(maze.grid, Moves::four, query),
                         solver != "parallel-dfs"))
        << solver;
  }
}

TEST(Races, NoneInBuildingAnIndex) {
  const Maze maze = generate("random:density=0.35", 181, 181, 2);
  const Query query{maze.starts[0], maze.goals[0]};
  const Path path = make_solver("indexed", maze.grid, Moves::octile)->search(query);
  EXPECT_TRUE(
      is_right(maze.grid, Moves::octile, query, path, oracle_length(maze.grid, Moves::octile, query), true));
}

TEST(Races, NoneInAProbeThatThreadsShare) {
  Counters counters;
  int seen = 0;
  const std::function<void(Point)> observer = [&](Point) { ++seen; };
  Probe probe{.observer = &observer, .counters = &counters};
  {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int i = 0; i < 1000; ++i) {
          probe.expand({});
          probe.count(std::to_string(i % 10));
        }
      });
    }
  }
  EXPECT_EQ(seen, 4000);
  EXPECT_EQ(counters.take(probe).values[9], 400);
  EXPECT_EQ(probe.expanded, 4000);
  EXPECT_EQ(counters.size(), 10);
}

}  // namespace
}  // namespace mazebench
