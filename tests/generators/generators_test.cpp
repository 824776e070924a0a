#include <cmath>
#include <fstream>
#include <map>

#include "../support.hpp"
#include "mazebench/generators/generator.hpp"
#include "mazebench/grid/problem.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench {
namespace {

struct Counts {
  std::int64_t steps = 0;
  std::int64_t dead_ends = 0;
  std::int64_t forks = 0;
};

Counts count(const Grid& grid) {
  Counts counts;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      int sides = 0;
      for (const Point step : steps_of(Moves::four))
        sides += grid.is_open({x, y}) && grid.is_open(Point{x, y} + step) ? 1 : 0;
      counts = {counts.steps + sides, counts.dead_ends + (sides == 1 ? 1 : 0),
                counts.forks + (sides > 2 ? 1 : 0)};
    }
  }
  counts.steps /= 2;
  return counts;
}

TEST(Generators, GoldenHashesPinEveryOne) {
  std::ifstream golden(MAZEBENCH_TESTS_FOLDER "/generators/golden_hashes.txt");
  std::map<std::string, int> pinned;
  Point size;
  std::uint64_t seed = 0;
  for (std::string spec, hash; golden >> spec >> size.x >> size.y >> seed >> hash; ++pinned[spec]) {
    const Maze maze = generate(spec, size.x, size.y, seed);
    EXPECT_EQ(terrain_hash(maze.grid, maze.costs), hash) << spec;
  }
  for (const GeneratorInfo& info : builtin_generators()) EXPECT_GT(pinned[info.name], 0) << info.name;
}

TEST(Generators, MazesAreSpanningTreesOfTheirRoomsAtAnySize) {
  for (const GeneratorInfo& info : builtin_generators()) {
    for (int width = 3; width < 24 && info.joins_rooms; ++width) {
      for (const int height : {3, 4, 5, 7, 9, 12, 21, 66}) {
        SCOPED_TRACE(info.name + " " + std::to_string(width) + "x" + std::to_string(height));
        const Grid grid = generate(info.name, width, height, width + height).grid;
        const int rooms = ((width - 1) / 2) * ((height - 1) / 2);
        ASSERT_EQ(grid.open_cells(), 2 * rooms - 1);
        ASSERT_EQ(count(grid).steps, grid.open_cells() - 1);
        ASSERT_EQ(find_regions(grid, Moves::four).count, 1);
        ASSERT_TRUE(info.name != "spiral" || count(grid).forks == 0);
      }
    }
  }
}

TEST(Generators, KeepTheExactSizeAndAWallBorder) {
  for (const GeneratorInfo& info : builtin_generators()) {
    for (const Point size : {Point{1, 1}, Point{2, 9}, Point{3, 3}, Point{64, 17}, Point{65, 10}}) {
      const Grid grid = generate(info.name, size.x, size.y, 1).grid;
      ASSERT_EQ((Point{grid.width(), grid.height()}), size);
      for (int x = 0; x < size.x; ++x)
        ASSERT_FALSE(grid.is_open({x, 0}) || grid.is_open({x, size.y - 1})) << info.name;
      for (int y = 0; y < size.y; ++y)
        ASSERT_FALSE(grid.is_open({0, y}) || grid.is_open({size.x - 1, y})) << info.name;
    }
  }
}

TEST(Generators, HaveThePublishedShareOfDeadEnds) {
  const std::map<std::string, double> percent{
      {"backtracker", 10}, {"binary-tree", 25}, {"sidewinder", 28},
      {"eller", 28},       {"wilson", 29.45},   {"aldous-broder", 29.45},
      {"kruskal", 30.5},   {"prim", 35.7},      {"growing-tree:newest=1", 10}};
  for (const auto& [spec, expected] : percent) {
    std::int64_t dead_ends = 0;
    for (int seed = 0; seed < 5; ++seed) dead_ends += count(generate(spec, 201, 201, seed).grid).dead_ends;
    EXPECT_NEAR(static_cast<double>(dead_ends) / 500, expected, 1.0) << spec;
  }
}

double chi_squared_over_small_mazes(const char* spec) {
  constexpr int trees = 192;
  constexpr int each = 100;
  std::map<std::string, int> seen;
  for (int seed = 0; seed < trees * each; ++seed) ++seen[generate(spec, 7, 7, seed).grid.hash()];
  double sum = each * static_cast<double>(trees - std::ssize(seen));
  for (const auto& [hash, times] : seen) sum += static_cast<double>((times - each) * (times - each)) / each;
  return sum;
}

TEST(Generators, WilsonAndAldousBroderAreUniformAndKruskalIsNot) {
  constexpr double one_in_a_thousand = 257.1;  // for 191 degrees of freedom
  EXPECT_LT(chi_squared_over_small_mazes("wilson"), one_in_a_thousand);
  EXPECT_LT(chi_squared_over_small_mazes("aldous-broder"), one_in_a_thousand);
  EXPECT_GT(chi_squared_over_small_mazes("kruskal"), one_in_a_thousand);
}

TEST(Generators, BraidOpensItsShareOfDeadEnds) {
  const auto dead_ends = [](const char* spec) {
    return static_cast<double>(count(generate(spec, 101, 101, 4).grid).dead_ends);
  };
  EXPECT_NEAR(dead_ends("kruskal:braid=0.25"), 0.75 * dead_ends("kruskal"), 2);
  EXPECT_EQ(dead_ends("backtracker:braid=1"), 0);
}

TEST(Generators, HolesOpenTheirShareOfTheSameMazesInnerWalls) {
  const Grid whole = generate("kruskal", 101, 101, 4).grid;
  const Grid holed = generate("kruskal:holes=0.1", 101, 101, 4).grid;
  EXPECT_EQ(holed.open_cells() - whole.open_cells(), std::llround(0.1 * (99 * 99 - whole.open_cells())));
  int pillars = 0;
  for (int y = 0; y < 101; ++y) {
    for (int x = 0; x < 101; ++x) {
      EXPECT_TRUE(holed.is_open({x, y}) || !whole.is_open({x, y}));
      pillars += int{x % 2 == 0 && y % 2 == 0 && holed.is_open({x, y})};
    }
  }
  EXPECT_NEAR(pillars, 240, 50);
  EXPECT_EQ(generate("cave:holes=1", 30, 20, 1).grid, generate("open", 30, 20, 1).grid);
}

TEST(Generators, AUsersOwnHolesKeepTheirMeaning) {
  const auto carve = [](Grid& grid, Random&, const Parameters& parameters) {
    grid.set_open({parameters.integer("holes"), 1});
  };
  const GeneratorInfo own{"own", "", carve, false, 0, {{"holes", "", Parameter::Kind::integer, 1, 1, 5}}};
  EXPECT_EQ(generate("own", 9, 9, 1, {own}).grid.open_cells(), 1);
}

TEST(Generators, CorridorWidensPassagesAndKeepsWallsThin) {
  EXPECT_EQ(generate("spiral:corridor=2", 8, 7, 1).grid,
            grid_of({"########", "#..#..##", "#..#..##", "#..#..##", "#.....##", "#.....##", "########"}));
}

TEST(Generators, SolvableFalseCutsTheGoalOffUnderAnyMoves) {
  for (const GeneratorInfo& info : builtin_generators()) {
    const Maze maze = generate(info.name + ":solvable=false", 41, 31, 1);
    EXPECT_TRUE(maze.grid.is_open(maze.starts.at(0)) && maze.grid.is_open(maze.goals.at(0)));
    EXPECT_EQ(oracle_length(maze.grid, Moves::eight, {maze.starts[0], maze.goals[0]}), HUGE_VAL) << info.name;
  }
}

TEST(Generators, RandomHasItsDensityAndRoomsAreConnected) {
  EXPECT_NEAR(static_cast<double>(generate("random:density=0.2", 302, 302, 1).grid.open_cells()) / 90'000,
              0.8, 0.01);
  for (int side = 3; side < 40; ++side)
    EXPECT_EQ(find_regions(generate("rooms:doors=0", side, 50, 1).grid, Moves::four).count, 1);
}

TEST(Generators, RefuseBadRequests) {
  EXPECT_THAT([] { generate("kruskal:braid=2", 9, 9, 1); }, refuses_with("from 0 to 1"));
  EXPECT_THAT([] { generate("kruskal:braid=nan", 9, 9, 1); }, refuses_with("from 0 to 1"));
  EXPECT_THAT([] { generate("kruskall", 9, 9, 1); }, refuses_with("did you mean 'kruskal'"));
  EXPECT_THAT([] { generate("open", 0, 9, 1); }, refuses_with("at least 1"));
  EXPECT_THAT([] { generate("open", 100'000, 100'000, 1); }, refuses_with("past the limit"));
}

}  // namespace
}  // namespace mazebench
