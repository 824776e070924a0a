#include <cmath>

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

TEST(Verifier, NamesEachKindOfWrongField) {
  const Grid grid = grid_of({"...#."});
  const CellCosts costs(grid, std::vector<double>{7, 2, 3, 0, 1});
  const auto fault = [&](const DistanceField& field) {
    return check_field({grid, Moves::four, costs}, Path{{0, 0}}, field).fault;
  };
  constexpr double none = HUGE_VAL;
  EXPECT_EQ(fault({0, 2, 5, none, none}), "");
  EXPECT_THAT(fault({0, 2, 5, none}), HasSubstr("4 distances, for 5 cells"));
  EXPECT_THAT(fault({1, 3, 6, none, none}), HasSubstr("is a source"));
  EXPECT_THAT(fault({0, 2, 6, none, none}), HasSubstr("gives less"));
  EXPECT_THAT(fault({0, 2, none, none, none}), HasSubstr("gives less"));
  EXPECT_THAT(fault({0, 2, 4, none, none}), HasSubstr("no path from a source is so short"));
  EXPECT_THAT(fault({0, 2, 5, none, 0}), HasSubstr("no path from a source is so short"));
  EXPECT_THAT(fault({0, 2, 5, 6, none}), HasSubstr("is a wall"));
  EXPECT_THAT(fault({0, 2, NAN, none, none}), HasSubstr("no distance"));
}

TEST(Verifier, CellsThatCostNearlyNothingCannotVouchForEachOther) {
  const Grid grid = grid_of({"...."});
  const CellCosts costs(grid, std::vector<double>{1, 1e9, 1e-9, 1e-9});
  const auto fault = [&](const DistanceField& field) {
    return check_field({grid, Moves::four, costs}, Path{{0, 0}}, field).fault;
  };
  EXPECT_EQ(fault({0, 1e9, 1e9, 1e9}), "");
  EXPECT_THAT(fault({0, 1e9, 5e8, 5e8}), HasSubstr("no path from a source is so short"));
}

TEST(Verifier, SeesAnyOneWrongDistance) {
  Random random(2);
  for (const Exercise& exercise : conformance_exercises(4, TaskKind::field, true)) {
    for (const Moves moves : {Moves::four, Moves::eight, Moves::octile}) {
      const GridProblem problem = exercise.problem(moves);
      const Path source{exercise.queries[1].start};
      DistanceField field = make_solver("dijkstra", problem)->distances(source);
      double& distance = field[exercise.grid.index_of(exercise.queries[2].goal)];
      distance =
          distance == HUGE_VAL || distance == 0 ? 1 : distance * (random.chance(0.5) ? 1 + 1e-8 : 1 - 1e-8);
      ASSERT_NE(check_field(problem, source, field).fault, "");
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
