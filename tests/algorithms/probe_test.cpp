// Counters, and the solvers that have bounds or counters of their own.
#include <cmath>

#include "mazebench/algorithms/counters.hpp"
#include "mazebench/bench/verify/tasks.hpp"
#include "mazebench/generators/generator.hpp"
#include "solver_checks.hpp"

namespace mazebench {
namespace {

static_assert(std::is_aggregate_v<Probe> && std::is_copy_assignable_v<Probe>);

TEST(Counters, RefuseWhatNoColumnCanHoldAndOneTooMany) {
  Counters counters;
  Probe probe{.counters = &counters};
  for (const std::string name : {"", "a,b", "a b", "é", "a-name-that-is-longer-than-forty-characters"})
    EXPECT_THROW(probe.count(name), std::invalid_argument) << name;
  for (std::size_t i = 0; i < Counters::most; ++i) probe.count(std::to_string(i), i);
  EXPECT_THROW(probe.count("more"), std::invalid_argument);
  EXPECT_THROW(probe.count("5", HUGE_VAL), std::invalid_argument);
  EXPECT_THROW(probe.most("5", 1), std::invalid_argument);
  probe.count("5", 10.5);
  EXPECT_EQ(counters.take(probe).values[5], 15.5);
  EXPECT_EQ(counters.take(probe).values[5], 0);
}

TEST(Counters, CountInBulkWhatAPictureShows) {
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  for (const char* family : {"cave", "kruskal", "kruskal:braid=0.5", "prim:corridor=3"}) {
    const Maze maze = generate(family, 301, 201, 1);
    const Grid& grid = maze.grid;
    const Query query{maze.starts[0], maze.goals[0]};
    for (const char* solver :
         {"detour", "parallel-bfs", "parallel-frontier", "parallel-fill", "parallel-contract"}) {
      std::uint64_t shown = 0;
      const std::function<void(Point)> observer = [&](Point) { ++shown; };
      Probe watched{.observer = &observer};
      make_solver(solver, grid, Moves::four)->search(query, watched);
      EXPECT_EQ(counts_of(solver, grid, Moves::four, query).at("expanded"), shown)
          << solver << " on " << family;
    }
  }
}

TEST(Counters, KeepTheCountsOfThreadsThatHaveEnded) {
  Counters counters;
  Probe probe{.counters = &counters};
  probe.expand({});
  for (int thread = 1; thread <= 300; ++thread) {
    std::thread([&] {
      probe.count("expanded", thread);
      probe.add_work(2);
      probe.most("least", -thread);
    }).join();
  }
  const Counters::Totals totals = counters.take(probe);
  EXPECT_EQ(probe.expanded, 1 + 300 * 301 / 2);
  EXPECT_EQ(probe.work, 600);
  EXPECT_EQ(totals.busiest, 300);
  EXPECT_EQ(totals.values[0], -1);
}

TEST(Counters, AnInnerPhaseStopsTheOuterOne) {
  std::vector<std::string> stretches;
  Counters::Clock::time_point last;
  Counters counters([&](std::string_view phase, auto began, auto ended) {
    EXPECT_TRUE(stretches.empty() || began == last);
    stretches.emplace_back(phase);
    last = ended;
  });
  Probe probe{.counters = &counters};
  {
    const auto outer = probe.phase("outer");
    const auto inner = probe.phase("inner");
    const auto same = probe.phase("inner");
  }
  EXPECT_THAT(stretches, testing::ElementsAre("outer", "inner", "outer"));
}

TEST(Counters, OfBestFirstSolversAlongACorridor) {
  using Counts = std::map<std::string, std::uint64_t>;
  const Grid grid = grid_of({"....."});
  const Query query{{0, 0}, {4, 0}};
  // The start has one successor, the next three cells have two, and the goal ends the search.
  for (const char* solver : {"astar", "astar:weight=2", "dijkstra", "boost-astar"}) {
    Counts counts = counts_of(solver, grid, Moves::octile, query);
    counts.erase("frontier");
    EXPECT_EQ(counts,
              (Counts{{"expanded", 5}, {"generated", 7}, {"pushes", 5}, {"pops", 5}, {"reexpanded", 0}}))
        << solver;
  }
  // Four cells lead to the goal, and each other heading ends at its first.
  EXPECT_EQ(
      counts_of("jps", grid, Moves::octile, query),
      (Counts{
          {"expanded", 1}, {"generated", 1}, {"pushes", 0}, {"pops", 0}, {"reexpanded", 0}, {"scanned", 7}}));
}

TEST(WeightedAstar, ExpandsCellsAgainOnlyIfItReopens) {
  const Maze maze = generate("cave", 200, 200, 3);
  const auto counts = [&](const char* solver) {
    return counts_of(solver, maze.grid, Moves::octile, {maze.starts[0], maze.goals[0]});
  };
  EXPECT_EQ(counts("astar:weight=1.5").at("reexpanded"), 0);
  EXPECT_GT(counts("astar:weight=1.5:reopen=true").at("reexpanded"), 0);
  EXPECT_LT(counts("astar:weight=1.5").at("expanded"), counts("astar").at("expanded"));
}

TEST(WeightedAstar, KeepsItsBoundUnderAllMoves) {
  int longer = 0;
  for (const Exercise& exercise : conformance_exercises(5)) {
    const auto [grid, queries] = std::tie(exercise.grid, exercise.queries);
    for (const Moves moves : {Moves::four, Moves::eight, Moves::octile}) {
      for (const char* spec : {"astar:weight=1.05", "astar:weight=1.5:reopen=true", "astar:weight=1000"}) {
        const SolverChoice choice(spec, builtin_solvers());
        const auto solver = choice.prepare({grid, moves});
        for (const Query query : std::span(queries).first(3)) {
          const Checked found =
              check_path({grid, moves}, query.start, {&query.goal, 1}, solver->search(query));
          const Answer optimal = reference_answer({grid, moves}, query);
          ASSERT_EQ(found.fault + answer_fault(found.answer, optimal, choice.bound(moves)), "") << spec;
          longer += found.answer.length != optimal.length ? 1 : 0;
        }
      }
    }
  }
  EXPECT_GT(longer, 0);
}

}  // namespace
}  // namespace mazebench
