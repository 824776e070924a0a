// The published parallel searches. The conformance tests cover their default settings.
#include <map>

#include "mazebench/algorithms/counters.hpp"
#include "mazebench/algorithms/rivals/team.hpp"
#include "mazebench/bench/verify/tasks.hpp"
#include "mazebench/generators/generator.hpp"
#include "solver_checks.hpp"

namespace mazebench {
namespace {

// Of a search that is checked against the reference.
std::map<std::string, double> counts_on(int threads, const std::string& spec, const std::string& family,
                                        int side) {
  const Maze maze = generate(family, side, side, 2);
  const GridProblem problem{maze.grid, Moves::four, maze.costs};
  const Query query{maze.starts[0], maze.goals[0]};
  const SolverChoice choice(spec, builtin_solvers());
  Setup setup = choice.setup(problem);
  setup.threads = threads;
  Counters counters;
  Probe probe{.counters = &counters};
  const Checked found =
      check_path(problem, query.start, {&query.goal, 1}, choice.info().prepare(setup)->search(query, probe));
  EXPECT_EQ(
      found.fault + answer_fault(found.answer, reference_answer(problem, query), choice.bound(problem.moves)),
      "")
      << spec;
  const Counters::Totals totals = counters.take(probe);
  std::map<std::string, double> counts{
      {"expanded", probe.expanded}, {"work", probe.work}, {"span", probe.span}};
  for (std::size_t place = 0; place < counters.size(); ++place)
    counts[std::string(counters.name(place))] = totals.values[place];
  return counts;
}

TEST(Rivals, AreRightAtTheEndsOfTheirParametersAndOnFarMoreThreadsThanCores) {
  for (const char* spec : {"delta-stepping:delta=1e-9", "delta-stepping:delta=1e9", "hda:hash=plain:batch=1",
                           "hda:block=1000", "multiqueue:stickiness=1", "multiqueue:queues=8", "pase"}) {
    for (const int threads : {1, 3, 48}) {
      const auto counts = counts_on(threads, spec, "cave:terrain=noise", 61);
      EXPECT_EQ(counts.at("work"), counts.at("expanded")) << spec;
      EXPECT_LE(counts.at("span"), counts.at("work")) << spec;
    }
  }
  EXPECT_GT(counts_on(48, "parallel-dfs", "kruskal", 201).at("expanded"), 0);
}

TEST(Rivals, OnOneThreadWasteNothing) {
  for (const char* spec : {"hda", "multiqueue", "pase", "delta-stepping:delta=1"})
    EXPECT_EQ(counts_on(1, spec, "open:terrain=noise", 81).at("reexpanded"), 0) << spec;
  EXPECT_EQ(counts_on(1, "parallel-dfs", "cave", 81).at("expanded"),
            counts_on(1, "dfs-stack", "cave", 81).at("expanded"));
}

TEST(Rivals, WideBucketsWasteExpansionsAndPaseNeverDoes) {
  EXPECT_GT(counts_on(1, "delta-stepping:delta=1000", "open:terrain=noise", 81).at("reexpanded"), 0);
  EXPECT_EQ(counts_on(4, "pase:delay=5", "open:terrain=noise", 81).at("reexpanded"), 0);
}

TEST(Rivals, BlocksSpareMostMessages) {
  const auto share_sent = [](const char* spec) {
    const auto counts = counts_on(2, spec, "open:terrain=noise", 101);
    return counts.at("messages") / counts.at("generated");
  };
  EXPECT_NEAR(share_sent("hda:hash=plain"), 0.5, 0.05);
  EXPECT_NEAR(share_sent("hda:hash=block:block=8"), 0.5 / 8, 0.03);
}

TEST(Team, AnExceptionEndsTheThreadsThatWaitForIt) {
  NoProbe probe;
  Team team(4);
  const auto member = [&](int self) {
    if (self == 2) throw std::bad_alloc();
    team.meet(probe, [] {});
  };
  EXPECT_THROW(team.run(probe, member), std::bad_alloc);
}

}  // namespace
}  // namespace mazebench
