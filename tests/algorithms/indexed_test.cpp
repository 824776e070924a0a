// Each kind of index that `indexed` can fall back to, and the same index on any number of threads.
#include "mazebench/algorithms/indexed/indexed.hpp"

#include "mazebench/common/files.hpp"
#include "mazebench/common/scratch_folder.hpp"
#include "mazebench/generators/generator.hpp"
#include "solver_checks.hpp"

namespace mazebench {
namespace {

using Kind = PathIndex::Kind;

constexpr std::uint64_t plenty = std::uint64_t{1} << 32;

void expect_right_with(const IndexBudget& budget, std::optional<Kind> kind, const Solved& solved) {
  const auto [grid, queries] = std::tie(solved.exercise.grid, solved.exercise.queries);
  PathIndex index = PathIndex::build(grid, solved.moves, budget);
  EXPECT_TRUE(kind ? index.kind == kind : index.kind != Kind::none);
  const auto solver =
      search_with(SolverChoice("indexed", builtin_solvers()).setup({grid, solved.moves}), std::move(index));
  for (std::size_t i = 0; i < queries.size(); ++i)
    ASSERT_TRUE(
        is_right(grid, solved.moves, queries[i], solver->search(queries[i]), solved.lengths[i], true));
}

TEST(Indexed, EveryBudgetGivesShortestPaths) {
  Random random(5);
  for (const char* family : {"random:density=0.03", "random:density=0.15", "random:density=0.38", "cave",
                             "rooms", "kruskal:braid=0.5", "backtracker:corridor=3", "prim:holes=0.05"}) {
    const Exercise exercise = make_exercise(generate(family, 91, 67, random.below(1000)).grid, 40, random);
    for (const Moves moves : every_rule) {
      SCOPED_TRACE(std::string(family) + " under " + std::string(to_string(moves)));
      const Solved solved{exercise, moves};
      const std::uint64_t links =
          PathIndex::build(exercise.grid, moves, {0, 0, plenty, plenty}).hierarchy.links.items.size();
      for (const std::uint64_t core_nodes : {std::uint64_t{0}, std::uint64_t{60}, plenty})
        expect_right_with({plenty, plenty, plenty, core_nodes}, Kind::labelled_core, solved);
      expect_right_with({1, 0, plenty, 0}, Kind::plain_core, solved);
      // There is room for the graph, and hardly for a shortcut or a stored cell.
      expect_right_with({plenty, plenty, 38 * links, 0}, std::nullopt, solved);
      expect_right_with({plenty, plenty, 100, 0}, Kind::none, solved);
      expect_right_answers("subgoal", 1, {solved});
    }
  }
}

// Short walls in open ground make many paths of equal length, and many with a single turn.
TEST(Indexed, EveryPairAmongAFewWalls) {
  Random random(6);
  for (int round = 0; round < 30; ++round) {
    Exercise exercise{Grid(9, 8), {}};
    for (int cell = 0; cell < 72; ++cell)
      exercise.grid.set_open({cell % 9, cell / 9}, random.below(30) > 1 + round / 4);
    for (int pair = 0; pair < 72 * 72; pair += 1 + random.below(8)) {
      const Query query{{pair % 9, pair / 9 % 8}, {pair / 72 % 9, pair / 72 / 9}};
      if (exercise.grid.is_open(query.start) && exercise.grid.is_open(query.goal))
        exercise.queries.push_back(query);
    }
    for (const Moves moves : every_rule) {
      const Solved solved{exercise, moves};
      expect_right_with({plenty, plenty, plenty, round % 2 * plenty}, Kind::labelled_core, solved);
      expect_right_answers("subgoal", 1, {solved});
    }
  }
}

TEST(Indexed, PathsTooLongForALabelGetAPlainCore) {
  const Maze maze = generate("spiral", 1401, 1401, 1);
  const Solved solved{{maze.grid, {farthest_ends(maze.grid, Moves::four)}}, Moves::octile};
  for (const std::uint64_t core_nodes : {std::uint64_t{0}, plenty})
    expect_right_with({plenty, plenty, plenty, core_nodes}, Kind::plain_core, solved);
}

TEST(Indexed, AnyNumberOfThreadsBuildTheSameFile) {
  const SolverChoice choice("indexed", builtin_solvers());
  const ScratchFolder folder;
  for (const char* family : {"random:density=0.25", "cave"}) {
    const Grid grid = generate(family, 161, 161, 3).grid;
    std::vector<std::string> files;
    for (const int threads : {1, 2, 7}) {
      const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
      tbb::task_arena(threads).execute([&] {
        auto setup = choice.setup({grid, Moves::octile});
        setup.index = folder.path() / "index";
        choice.info().build(setup);
        files.push_back(read_file(setup.index));
      });
    }
    EXPECT_TRUE(files[0] == files[1] && files[0] == files[2]) << family;
  }
}

}  // namespace
}  // namespace mazebench
