#include "../support.hpp"
#include "mazebench/bench/verify/conformance.hpp"
#include "mazebench/bench/verify/structure.hpp"
#include "mazebench/bench/verify/tasks.hpp"

namespace mazebench {
namespace {

using testing::HasSubstr;

TEST(Verifier, NamesEachKindOfIllegalPath) {
  const Grid grid = grid_of({"...", "#..", "..."});
  const auto fault = [&](Moves moves, const Path& path) {
    return check_path({grid, moves}, {0, 0}, Path{{1, 1}}, path).fault;
  };
  EXPECT_EQ(fault(Moves::four, {{0, 0}, {1, 0}, {1, 1}}), "");
  EXPECT_EQ(fault(Moves::eight, {{0, 0}, {1, 1}}), "");
  EXPECT_THAT(fault(Moves::four, {{1, 0}, {1, 1}}), HasSubstr("starts at 1,0"));
  EXPECT_THAT(fault(Moves::four, {{0, 0}, {1, 0}}), HasSubstr("ends at 1,0"));
  EXPECT_THAT(fault(Moves::four, {{0, 0}, {0, 1}, {1, 1}}), HasSubstr("enters a wall"));
  EXPECT_THAT(fault(Moves::four, {{0, 0}, {0, -1}, {1, 1}}), HasSubstr("leaves the grid"));
  EXPECT_THAT(fault(Moves::four, {{0, 0}, {0, 0}, {1, 1}}), HasSubstr("stays in place"));
  EXPECT_THAT(fault(Moves::eight, {{0, 0}, {0, 2}, {1, 1}}), HasSubstr("jumps"));
  EXPECT_THAT(fault(Moves::four, {{0, 0}, {1, 1}}), HasSubstr("is diagonal"));
  EXPECT_THAT(fault(Moves::octile, {{0, 0}, {1, 1}}), HasSubstr("cuts a corner"));
}

TEST(Verifier, HoldsASolverToItsOwnPromise) {
  EXPECT_THAT(answer_fault({{5}}, {{3}}, 1), HasSubstr("the shortest has 3"));
  EXPECT_EQ(answer_fault({{5}}, {{3}}, HUGE_VAL), "");
  EXPECT_THAT(answer_fault({}, {{3}}, HUGE_VAL), HasSubstr("found no path"));
  EXPECT_EQ(answer_fault({}, {}, 1), "");
  EXPECT_EQ(answer_fault({{115}}, {{100}}, 1.15), "");
  EXPECT_THAT(answer_fault({{116}}, {{100}}, 1.15), HasSubstr("its bound of 1.15"));
  EXPECT_THAT(answer_fault({{2}}, {{0}}, 1000), HasSubstr("its bound of 1000"));
  EXPECT_EQ(answer_fault({{2}}, {{0}}, HUGE_VAL), "");
  // These differ by less than a double can show.
  EXPECT_TRUE((Length{1'855'077'841, 0} < Length{0, 1'311'738'121}));
}

TEST(Verifier, ReferenceAgreesWithTheOracle) {
  for (const Exercise& exercise : conformance_exercises(2)) {
    for (const Moves moves : {Moves::four, Moves::eight, Moves::octile}) {
      const Answer answer = reference_answer({exercise.grid, moves}, exercise.queries[1]);
      const double optimal = oracle_length(exercise.grid, moves, exercise.queries[1]);
      ASSERT_EQ(answer.is_found(), optimal < HUGE_VAL);
      EXPECT_NEAR(answer.value().value_or(0), answer.is_found() ? optimal : 0, 1e-5);
    }
  }
}

TEST(Structure, CountsDeadEndsLoopsAndLevels) {
  const Grid grid = grid_of({"....#.", ".#.##.", "...###"});
  const Structure structure = measure_structure(grid, Moves::four);
  EXPECT_EQ(structure.open_cells, 11);
  EXPECT_EQ(structure.dead_ends, 3);
  EXPECT_EQ(structure.loops, 1);
  EXPECT_EQ(structure.levels, 5);
  EXPECT_EQ(structure.widest_frontier, 3);
  EXPECT_EQ(count_loops(grid_of({"..", "#."}), Moves::eight), 1);
  EXPECT_EQ(count_loops(grid_of({"..", "#."}), Moves::octile), 0);
}

TEST(Structure, IsThatOfTheLargestRegion) {
  EXPECT_EQ(measure_structure(grid_of({"..#......."}), Moves::four).levels, 7);
}

}  // namespace
}  // namespace mazebench
