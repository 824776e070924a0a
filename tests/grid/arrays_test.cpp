#include "mazebench/common/text.hpp"
#include "noted.hpp"

namespace mazebench {
namespace {

using testing::HasSubstr;

const Grid bend = grid_of({"#####", "#..##", "##..#", "#####"});

// The same maze, with other words for wall and floor.
std::string written(std::string_view wall, std::string_view floor, std::string_view between = ",",
                    std::string_view before_row = "", std::string_view after_row = "\n") {
  std::string text;
  for (int y = 0; y < bend.height(); ++y) {
    std::vector<std::string_view> cells(bend.width(), wall);
    for (int x = 0; x < bend.width(); ++x) cells[x] = bend.is_open({x, y}) ? floor : wall;
    text += fmt::format("{}{}{}", before_row, fmt::join(cells, between), after_row);
  }
  return text;
}

const std::string lists = fmt::format("[{}]", written("1", "0", ", ", "[", "],\n"));

std::string tmx(std::string_view layers) {
  return fmt::format("<?xml version=\"1.0\"?>\n<map version=\"1.9\" orientation=\"orthogonal\">\n{}</map>",
                     layers);
}

std::string layer(std::string_view name, std::string_view data, std::string_view how = "encoding=\"csv\"") {
  return fmt::format("<layer id=\"1\" name=\"{}\" width=\"5\" height=\"4\">\n<data {}>{}</data></layer>\n",
                     name, how, data);
}

std::string npy(std::string_view type, std::string_view shape, std::string_view items) {
  const std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': {}, }}\n", type, shape);
  return fmt::format("\x93NUMPY\1{0}{1}{0}{2}{3}", '\0', static_cast<char>(header.size()), header, items);
}

TEST(Arrays, EveryWayOfWritingOneGivesTheSameGrid) {
  const std::vector<std::string> files{
      written("True", "False"),
      written("inf", "1.0", " "),
      written("-1", "1", "\t"),
      written("2", "1", " "),
      written("2", "0", ""),
      written("0", "254"),
      written("wall", "path"),
      written("#", ".", "   "),
      "A,B,C,D,E\n" + written("1", "0"),
      R"("","V1","V2","V3","V4","V5"
"1",1,1,1,1,1
"2",1,0,0,1,1
"3",1,1,0,0,1
"4",1,1,1,1,1)",
      written("X", ""),
      "pathfinding_grid = " + lists + "\nCOLORS = [(0, 0, 0), (255, 255, 255), (255, 0, 0)]",
      "maze = []\n" + written("1", "0", ",", "maze.append([", "])\n"),
      "{\"size\": 4, \"width\": 5, \"data\": [" + written("1", "0", ",", "", ",") + "]}",
      "4 5\n1 1\n2 3\n" + written("1", "0", " "),
      "moves = [(0, 1), (1, 0), (-1, 0), (0, -1)]\nmaze = np.array(" + lists +
          ")  # it's [small\nprint(maze[0][1])",
      "const maze: number[][] = " + lists + "; // rows\n/* [[1]] */",
      "maze = (" + written("1", "0", ",", "(", "),") + ")",
      "[" + written("'#'", "' '", " ", "[", "]\n") + "]",
      "[" + written("#", "0", ",", "[", "],\n") + "]",
      "[" + written("1", "0", ",", "{\"row\": [", "]},") + "]",
      "m = [" + written("#", " ", "", "list(\"", "\"),\n") + "]",
      "import os\nM = \"\"\"\n" + written("#", " ", "") + "\"\"\"\nfor i in range(9):\n  print(i)\n",
      "{\"maze\": \"" + written("\\u2588", " ", "", "", "\\n") + "\"}",
      "{\"maze\": " + lists + ", \"solution\": " + lists + "}",
      written("1", "0", ", ", "[", "]\n"),
      "int maze[20] = {\n" + written("1", "0", ",", "", ",\n") + "};",
      tmx(layer("ground", written("7", "7", ",", "", ",")) +
          layer("Collision", written("2147483651", "0", ",", "", ","))),
      tmx(layer("wallpaper", written("7", "7", ",", "", ",")) +
          layer("NoCollision", written("0", "7", ",", "", ",")) +
          layer("north walls", written("1", "0", ",", "", ","))),
      tmx(layer("a", written("<tile gid=\"3\"/>", "<tile/>", ""), "")),
      tmx(layer("a", "eJxjZWBgYMWCYYBYcRgGAA1wAFE=", "encoding=\"base64\" compression=\"zlib\"")),
      npy("|S1", "(4, 5)", written("#", ".", "", "", "")),
      npy("<f2", "(1, 4, 5)", written(std::string("\0\x3c", 2), std::string(2, '\0'), "", "", ""))};
  for (const std::string& file : files) {
    SCOPED_TRACE(file);
    EXPECT_NO_THROW(EXPECT_EQ(parse_maze(file).grid, bend));
  }
}

TEST(Arrays, AGuessIsSaidAndItsFlagUndoesIt) {
  EXPECT_THAT(Noted(written("0", "255")).notes, HasSubstr("read 0 as wall and 255 as floor; --walls"));
  EXPECT_EQ(parse_maze(written("0", "255"), {.walls = "255"}).grid,
            parse_maze(written("0", "255"), {.invert = true}).grid);
  EXPECT_EQ(parse_maze(written("0", "255"), {.walls = "255"}).grid.open_cells(), 16);
  EXPECT_EQ(parse_maze("0,100,-1\n0,0,0\n").grid, grid_of({".##", "..."}));
  EXPECT_EQ(parse_maze("0,100,-1\n0,0,-1\n", {.walls = "100"}).grid, grid_of({".#.", "..."}));
  EXPECT_THAT(Noted("1 0 1\n1 1 0\n0 1 1").notes, HasSubstr("read 1 as wall and 0 as floor; --invert"));
  EXPECT_THAT(Noted("####\n#.?#\n####", {.walls = "#"}).notes, HasSubstr("read '?' as floor"));
  EXPECT_EQ(parse_maze("00000\n0  00\n00  0\n00000", {.walls = "0"}).grid, bend);
  EXPECT_EQ(parse_maze(R"(["SFFF", "FHFH", "HFFG"])", {.walls = "H"}).grid,
            grid_of({"....", ".#.#", "#..."}));
  EXPECT_EQ(Noted(written("1", "0")).notes, "");
}

TEST(Arrays, TheEndsMayStandBesideOne) {
  for (const char* ends :
       {"start = (1, 2)\ngoal = [2, 3]", "startX = 2; startY = 1; end_pos = {'x': 3, 'y': 2}",
        "entrance = {row: 1, col: 2}, exit = {row: 2, col: 3}", "start, goal = (1, 2), (2.0, 3.0)",
        "def f(start=(1, 1)): pass\nstart = (1, 2)\ngoals = [(2, 3)]",
        "from = {position: {x: 2, y: 1}}; to_xy = (3, 2)"}) {
    EXPECT_EQ(Noted("maze = " + lists + "\n" + ends).ends(), (Query{{2, 1}, {3, 2}})) << ends;
  }
  EXPECT_THAT(Noted("maze = " + lists + "\nstart = (0, 0)").notes,
              HasSubstr("passed over the start on line 6"));
  EXPECT_THAT(Noted("maze = " + lists + "\ngoal = (len(maze) - 2, 3)").notes,
              HasSubstr("not two plain numbers"));
  EXPECT_EQ(Noted("1 1 1 1\n1 3 0 1\n1 0 2 1").ends(), (Query{{2, 2}, {1, 1}}));
}

TEST(Arrays, WhatIsNotReadIsRefusedByName) {
  const std::string ros = "image: a.pgm\nfree_thresh: 0.2\n";
  const std::vector<std::pair<std::string, std::string>> files{
      {"1 2 3\n4 5 6\n7 8 9", "costs"},
      {"Maze one\n" + written("#", " ", "") + "Maze two\n" + written("#", " ", ""),
       "line 6: the file seems to hold two"},
      {"[" + lists + ", " + lists + "]", "2 arrays that could be mazes"},
      {R"({"cells": [{"x": 0, "y": 0, "top": true}, {"x": 1, "y": 0, "top": false}]})", "lists of rooms"},
      {R"([{"walls": [1, 0, 1, 1]}, {"walls": [1, 1, 0, 1]}, {"walls": [0, 1, 1, 1]}])", "lists of rooms"},
      {R"(m = ["#" * 5, "#...#", "#.#.#", "#...#", "#" * 5])", "computed"},
      {R"({"walls": [[0, 1], [2, 3], [4, 4]]})", "of points"},
      {R"({"width": 4, "height": 4, "data": [1, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1, 0]})",
       "flat with its width and height"},
      {tmx(layer("grass", written("1", "0", ",", "", ",")) + layer("trees", written("2", "0", ",", "", ","))),
       "'grass', 'trees'"},
      {tmx(layer("a", "1,0,1")), "line 3: the layer has 3 tiles, but its size is 5x4"},
      {tmx(layer("a", "<chunk/>")), "infinite"},
      {npy("|O", "(4, 5)", ""), "pickled"},
      {npy("|u1", "(2, 2, 2)", "abababab"), "(2, 2, 2)"},
      {npy("<i8", "(50000, 50000)", "ab"), "cut off"},
      {npy("<i8", "(9000000, 1)", "ab"), "past the limit"},
      {"PK\3\4", ".npz"},
      {"\x80\4\x95", "pickle"},
      {std::string(256, '\7'), "micromouse"},
      {"type octile-corner\nheight 1\nwidth 1\nmap\n00\n00\n.\n", "octile-corner"},
      {"  cell  ,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,0,0,0\n",
       "line 3: this room and its neighbour disagree"},
      {ros + "a: " + std::string(17, '[') + std::string(17, ']'),
       "line 3: the YAML is nested past the limit"},
      {ros + "negate: maybe", "line 3: negate must be 0 or 1"},
      {ros + "a: [", "the YAML is damaged"}};
  for (const auto& [file, cause] : files)
    EXPECT_THAT([&bytes = file] { parse_maze(bytes); }, refuses_with(cause)) << file;
}

}  // namespace
}  // namespace mazebench
