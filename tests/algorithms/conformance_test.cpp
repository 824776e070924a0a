// Every solver in the catalog against the oracle.
#include <set>

#include "solver_checks.hpp"

namespace mazebench {
namespace {

void expect_all_solvers_right(const std::vector<Exercise>& exercises,
                              const std::vector<int>& thread_counts = {1, 2, 8}) {
  std::vector<Solved> cases;
  for (const Moves moves : {Moves::four, Moves::eight, Moves::octile}) {
    for (const Exercise& exercise : exercises) cases.push_back({exercise, moves});
  }
  // The rivals start their threads anew for each query, which a sanitizer makes slow.
  const std::set<std::string> rivals{"delta-stepping", "hda", "multiqueue", "pase", "parallel-dfs"};
  std::vector<Solved> fewer = cases;
  for (Solved& solved : fewer) solved.lengths.resize(std::min<std::size_t>(2, solved.lengths.size()));
  for (const SolverInfo& info : builtin_solvers()) {
    for (const int threads : info.parallel ? thread_counts : std::vector{1})
      expect_right_answers(info.name, threads, threads > 1 && rivals.contains(info.name) ? fewer : cases);
  }
}

TEST(Conformance, EveryGridUpToTwelveCellsAndASampleOfFourByFour) {
  Random random(1);
  std::vector<Exercise> exercises;
  for (int width = 1; width <= 4; ++width) {
    for (int height = 1; height <= 4; ++height) {
      const int cells = width * height;
      for (int i = 1; i < std::min(1 << cells, 4096); ++i) {
        const int pattern = cells > 12 ? random.below(1 << cells) : i;
        Grid grid(width, height);
        for (int cell = 0; cell < cells; ++cell)
          grid.set_open({cell % width, cell / width}, (pattern >> cell & 1) != 0);
        exercises.push_back(make_exercise(grid, 2, random));
      }
    }
  }
  // No solver shares out so little work.
  expect_all_solvers_right(exercises, {1});
}

TEST(Conformance, SeededGridsAndMazes) { expect_all_solvers_right(conformance_exercises(7)); }

TEST(Conformance, TheMistakesCommonInThisField) {
  expect_all_solvers_right({
      // Swapping x and y puts an end on a wall or outside.
      {grid_of({".....", "####."}), {{{3, 0}, {4, 1}}, {{4, 1}, {0, 0}}}},
      // A diagonal squeezed between two walls, and one past a single corner.
      {grid_of({".#", "#."}), {{{0, 0}, {1, 1}}}},
      {grid_of({"..", "#."}), {{{0, 0}, {1, 1}}}},
      // A jump over a wall, also where a word ends.
      {grid_of({"..#.."}), {{{0, 0}, {4, 0}}}},
      {grid_of({std::string(64, '.') + "#."}), {{{0, 0}, {65, 0}}, {{65, 0}, {0, 0}}}},
      // A step off one edge must not come in at the other.
      {grid_of({std::string(63, '#') + ".", "." + std::string(63, '#')}),
       {{{63, 0}, {0, 1}}, {{0, 1}, {63, 0}}}},
      // A failed search must leave nothing for the next.
      {grid_of({"...#."}), {{{0, 0}, {4, 0}}, {{2, 0}, {0, 0}}, {{0, 0}, {2, 0}}}},
      // More steps than 16 bits count.
      {grid_of({std::string(70'000, '.')}), {{{0, 0}, {69'999, 0}}}},
  });
}

TEST(Conformance, TheOracleKnowsTheThreeRules) {
  const Grid corner = grid_of({"...", "#..", "#.."});
  EXPECT_EQ(oracle_length(corner, Moves::four, {{0, 0}, {2, 2}}), 4);
  EXPECT_EQ(oracle_length(corner, Moves::eight, {{0, 0}, {2, 2}}), 2);
  EXPECT_DOUBLE_EQ(oracle_length(corner, Moves::octile, {{0, 0}, {2, 2}}), 2 + std::sqrt(2.0));
}

}  // namespace
}  // namespace mazebench
