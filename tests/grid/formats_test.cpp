#include "../support.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/grid/endpoints.hpp"
#include "mazebench/grid/random.hpp"
#include "mazebench/grid/scenario.hpp"

namespace mazebench {
namespace {

const Grid sample = grid_of({"#####", "#..##", "##..#", "#####"});

std::string utf16(std::string_view ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

TEST(TextFormats, EveryWayOfSavingAMazeGivesTheSameGrid) {
  const std::string clean = "#####\n#  ##\n##  #\n#####\n";
  const std::vector<std::string> files{
      clean,
      "\xef\xbb\xbf" + clean,
      utf16(clean, false),
      utf16(clean, true),
      "My maze, level 2\n=====\n\n" + clean + "\nSaved on Monday\n",
      "4 5\n" + clean,
      "5x4\n" + clean,
      "Test 1\n" + clean,
      R"({"start": [1, 1], "maze": [[1,1,1,1,1],[1,0,0,1,1],[1,1,0,0,1],[1,1,1,1,1]], "end": [3, 2]})",
      "#####\r\n#  ##\r\n##  #\r\n#####",
      "#####\r#..##\r##..#\r#####",
      "#####  \n\n#oo## \n \n##oo#\t\n#####\n\n",
      "  #####\n  #  ##\n  ##  #\n  #####\n",
      "█████\n█  ██\n██  █\n█████\n",
      "XXXXX\nxs.xx\nXX.eX\nXXXXX\n",
      "# # # # #\n#     # #\n# #     #\n# # # # #\n",
      "11111\n10011\n11001\n11111\n",
      "1 1 1 1 1\n1 0 0 1 1\n1 1 0 0 1\n1 1 1 1 1\n",
      "sep=;\n1;1;1;1;1;\n1;0;0;1;1;\n1;1;0;0;1;\n1;1;1;1;1;\n;;;;;\n",
      "4,5\n1\t1\t1\t1\t1\n1\t0\t0\t1\t1\n1\t1\t0\t0\t1\n1\t1\t1\t1\t1",
      "\"1\",\"1\",1,1,1\n1.0,0.0,0.000e+00,1,1\n1, 1, 0, 0, 1\n1,1,1,1,1\n",
      "maze = [[1,1,1,1,1], [1,0,0,1,1],\n [1,1,0,0,1], [1,1,1,1,1]]",
      "[[1 1 1 1 1]\n [1 0 0 1 1]\n [1 1 0 0 1]\n [1 1 1 1 1]]",
      "[1 1 1 1 1; 1 0 0 1 1; 1 1 0 0 1; 1 1 1 1 1]",
      "int maze[4][5] = {{1,1,1,1,1},{1,0,0,1,1},{1,1,0,0,1},{1,1,1,1,1}};",
      "type octile\r\nheight 4\r\nwidth 5\r\nmap\r\n@@@@@\r\nT.GOW\r\n@@S.@\r\n@@@@@",
      "P1\n# a comment\n5 4\n11111 10011\n1 1 0 0 1 11111",
      "P2 5 4 9 0 0 0 0 0 0 9 9 0 0 0 0 9 9 0 0 0 0 0 0"};
  for (const std::string& file : files) EXPECT_EQ(parse_maze(file).grid, sample) << file;
}

TEST(TextFormats, BlanksAreFloorWhereNothingElseCouldBe) {
  EXPECT_EQ(parse_maze("# #\n# #\n# #").grid, grid_of({"#.#", "#.#", "#.#"}));
  EXPECT_EQ(parse_maze("S   G").grid, grid_of({"....."}));
}

TEST(TextFormats, AWallDrawingHasACellForEachPostWallAndRoom) {
  const Maze maze = parse_maze("+---+---+\n| S |\n+   +   +\n|     g |\n+---+---+\n");
  EXPECT_EQ(maze.grid, grid_of({"#####", "#.#..", "#.#.#", "#...#", "#####"}));
  EXPECT_EQ(choose_endpoints(maze).query, (Query{{1, 1}, {3, 3}}));
}

TEST(TextFormats, FlagsSettleWhatIsAmbiguous) {
  EXPECT_THAT([] { parse_maze("####\n#.?#\n####"); },
              refuses_with("line 2, column 3: unknown symbol '?'; name the wall symbols with --walls"));
  EXPECT_THAT([] { parse_maze("##q#\n#..#\n####"); }, refuses_with("line 1, column 3"));
  EXPECT_THAT([] { parse_maze("####\n#**#\n####"); }, refuses_with("--walls"));
  EXPECT_EQ(parse_maze("####\n#*?#\n####", {.walls = "#"}).grid, grid_of({"####", "#..#", "####"}));
  EXPECT_EQ(parse_maze("00000\n01100\n00110\n00000", {.invert = true}).grid, sample);
  for (const char* framed : {"+---+\n|S|G|\n+---+", "+---+\n|S G|\n+---+"}) {
    EXPECT_THAT([&] { parse_maze(framed); }, refuses_with("--walls")) << framed;
  }
  EXPECT_THAT([] { parse_maze("001,\n000,"); }, refuses_with("'001' is not a cell"));
  const Maze two_starts = parse_maze("S.S.G");
  EXPECT_THAT([&] { choose_endpoints(two_starts); },
              refuses_with("2 starts are marked (at 0,0 and 2,0); choose one with --start"));
  EXPECT_EQ(choose_endpoints(two_starts, Point{2, 0}).query, (Query{{2, 0}, {4, 0}}));
}

TEST(TextFormats, CutOffFilesAreRefusedWithTheirPlace) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"", "empty"},
      {"one-off title\n\r \nmore words", "no maze"},
      {"type octile\nheight 2\n", "cut off"},
      {"type octile\nheight 50000\nwidth 2\nmap\n..\n", "line 5: the file is cut off after 1 of 50000 rows"},
      {"type octile\nheight 4294967298\nwidth 2\nmap\n..\n..\n", "past the limit"},
      {"0 1 0\n0 1 0\n0 1", "line 3: the row has 2 cells"},
      {"0,1,0\n0,,0\n", "line 2, column 2"},
      {"4 3\n###\n#.#\n###\n", "line 1: the size line"},
      {"[[0,1],[1,0", "cut off"},
      {std::string(100, '[').append("0"), "nested past the limit"},
      {"+--+\n|  |\n", "cut off"},
      {"P4 50000 50000 ab", "its header promises"}};
  for (const auto& [file, cause] : files)
    EXPECT_THAT([&bytes = file] { parse_maze(bytes); }, refuses_with(cause)) << file;
}

TEST(Formats, EveryOneThatIsWrittenReadsBackTheSame) {
  Random random(5);
  for (int round = 0; round < 150; ++round) {
    Grid grid(1 + random.below(round < 100 ? 4 : 140), 1 + random.below(round < 100 ? 4 : 40));
    const double open = random.below(5) / 4.0;
    for (int cell = 0; cell < grid.cells(); ++cell)
      grid.set_open({cell % grid.width(), cell / grid.width()}, random.chance(open));
    for (const std::string extension : {".map", ".txt", ".csv", ".maze", ".png", ".pbm", ".pgm"}) {
      const auto file = scratch_file("round" + extension);
      write_maze(file, {grid});
      EXPECT_EQ(read_maze(file).grid, grid) << extension;
      std::filesystem::remove(file);
    }
  }
}

TEST(Images, EveryKindGivesTheSameGridAndNoneSurvivesBeingCutOff) {
  const Grid maze = grid_of({"#########", "#...#...#", "#.#.#.#.#", "#.#...#.#", "#.#####.#", "#...#....",
                             "#########", "#.......#", "#########"});
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(MAZEBENCH_TESTS_FOLDER "/grid/images")) {
    const std::string bytes = read_file(entry.path());
    EXPECT_EQ(parse_maze(bytes).grid, maze) << entry.path();
    EXPECT_THAT([&] { parse_maze(bytes.substr(0, bytes.size() - 24)); }, refuses_with("cut off"))
        << entry.path();
    ++files;
  }
  EXPECT_GE(files, 10);
}

TEST(Endpoints, FollowMarksThenOpeningsThenTheLargestRegion) {
  const auto ends = [](const char* text) { return choose_endpoints(parse_maze(text)); };
  EXPECT_EQ(ends("#.###\n#B.A#\n###.#").query, (Query{{3, 1}, {1, 1}}));
  EXPECT_EQ(ends("#.###\n#...#\n###.#").query, (Query{{1, 0}, {3, 2}}));
  EXPECT_EQ(ends("#.###\n#...#\n###.#").goal_rule, "openings");
  EXPECT_EQ(ends("######\n#.#..#\n###.##\n######").query, (Query{{3, 1}, {3, 2}}));
  EXPECT_EQ(ends("%%%%%%\n%.G P%\n%%%%%%").query, (Query{{4, 1}, {1, 1}}));
  EXPECT_THAT([] { choose_endpoints({sample}, Point{0, 0}); }, refuses_with("the start 0,0 is on a wall"));
  EXPECT_THAT([] { choose_endpoints({sample}, {}, Point{2, 4}); }, refuses_with("outside the 5x4 grid"));
}

TEST(Scenarios, EachDialectGetsItsOwnTolerance) {
  const double exact = 100 + 100 * std::sqrt(2.0);
  for (const char* file :
       {"version 1\n0\ta b.map\t9\t8\t1\t2\t3\t4\t241.421\n\n0\ta b.map\t9\t8\t1\t2\t3\t4\t2\n",
        "version 1\r\n0\ta b.map\t9\t8\t1\t2\t3\t4\t241.42135620\r\n",
        "version 1.0\n0 a b.map 9 8 1 2 3 4 241.42\n"}) {
    const ScenarioRow row = parse_scenario(file).at(0);
    EXPECT_EQ(row.map, "a b.map");
    EXPECT_EQ(row.query, (Query{{1, 2}, {3, 4}}));
    EXPECT_TRUE(row.agrees_with(exact)) << file;
    EXPECT_FALSE(row.agrees_with(exact + 0.01) || row.agrees_with(std::nullopt)) << file;
  }
  EXPECT_TRUE(parse_scenario("0 m 9 8 1 2 3 4 0").at(0).agrees_with(std::nullopt));
  EXPECT_THAT([] { parse_scenario("version 1\n0 m 9 8 1 2"); }, refuses_with("line 2"));
}

}  // namespace
}  // namespace mazebench
