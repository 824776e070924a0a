// Parameter lists, the farthest ends, and the placement of threads on machines that this one is not.
#include "../support.hpp"
#include "mazebench/bench/measure/limits.hpp"
#include "mazebench/bench/plan/spec_lists.hpp"
#include "mazebench/bench/system/topology.hpp"
#include "mazebench/bench/verify/plain_search.hpp"
#include "mazebench/bench/verify/structure.hpp"
#include "mazebench/bench/verify/tasks.hpp"
#include "mazebench/generators/generator.hpp"

namespace mazebench {
namespace {

using testing::ElementsAre;

TEST(Limits, LetAnInterpreterStartUnderAShortTimeOut) {
  EXPECT_EQ(Limits{.timeout_s = 0.25}.seconds_for(Stage::launch), 10);
}

TEST(SpecLists, MultiplyOutAndLeaveNamesAlone) {
  const auto specs = [](const char* text) {
    return expand_specs(text, {{"7", {}}, {"a", {{.name = "t", .summary = "", .words = {"x", "y"}}}}});
  };
  EXPECT_THAT(specs("a:w=1, 2.5,b"), ElementsAre("a:w=1", "a:w=2.5", "b"));
  EXPECT_THAT(specs("a:w=1,2:r=true,false"),
              ElementsAre("a:w=1:r=true", "a:w=1:r=false", "a:w=2:r=true", "a:w=2:r=false"));
  EXPECT_THAT(specs("a:w=1,2@old,a@new:w=3,4"),
              ElementsAre("a:w=1@old", "a:w=2@old", "a@new:w=3", "a@new:w=4"));
  EXPECT_THAT(specs("a,2"), ElementsAre("a", "2"));
  EXPECT_THAT(specs("a:w=1,7"), ElementsAre("a:w=1", "7"));
  EXPECT_THAT(specs("a:t=x,y,z"), ElementsAre("a:t=x", "a:t=y", "z"));
  EXPECT_THAT(specs("a:w=1,y"), ElementsAre("a:w=1", "y"));
  std::string many = "a";
  for (int i = 0; i < 20; ++i) many += ":p=1,2";
  EXPECT_THAT([&] { specs(many.c_str()); }, refuses_with("past the limit"));
}

TEST(FarthestEnds, AreExactInAPerfectMaze) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const Grid grid = generate(seed % 2 == 0 ? "kruskal" : "prim", 21, 15, seed).grid;
    std::int64_t most_levels = 0;
    for (int cell = 0; cell < grid.cells(); ++cell) {
      const Point start{cell % grid.width(), cell / grid.width()};
      std::int64_t levels = 0;
      if (grid.is_open(start))
        for_each_level(grid, Moves::four, start, [&](const Path&) { return ++levels > 0; });
      most_levels = std::max(most_levels, levels);
    }
    EXPECT_EQ(reference_answer({grid, Moves::four}, farthest_ends(grid, Moves::four)).length.straight,
              most_levels - 1);
  }
}

TEST(Topology, PlacesThreadsCompactlyOrSpread) {
  const Topology two_packages("pack:2 numa:1 l3:1(size=8MB) core:2 pu:2");
  EXPECT_THAT(two_packages.placement(Pin::compact), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
  EXPECT_THAT(two_packages.placement(Pin::spread), ElementsAre(0, 4, 2, 6, 1, 5, 3, 7));
  EXPECT_THAT(two_packages.placement(Pin::none), ElementsAre());
  EXPECT_THAT(Topology("pack:1 l3:3 core:2 pu:1").placement(Pin::spread), ElementsAre(0, 2, 4, 1, 3, 5));

  const nlohmann::ordered_json described = two_packages.describe();
  EXPECT_EQ(described["numa_nodes"], 2);
  EXPECT_EQ(described["cores"], 4);
  EXPECT_EQ(described["hardware_threads"], 8);
  EXPECT_EQ(described["caches"][0]["count"], 2);
  EXPECT_FALSE(two_packages.is_this_machine());
}

// Linux on x86 numbers all the cores' first threads before their second ones.
TEST(Topology, GivesTheSystemsNumbers) {
  const Topology interleaved("pack:1 core:2 pu:2(indexes=0,2,1,3)");
  EXPECT_THAT(interleaved.placement(Pin::compact), ElementsAre(0, 2, 1, 3));
  EXPECT_THAT(interleaved.placement(Pin::spread), ElementsAre(0, 1, 2, 3));
}

}  // namespace
}  // namespace mazebench
