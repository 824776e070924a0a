#include "parsers.hpp"

#include <cmath>
#include <sstream>

#include "mazebench/bench/outside/protocol.hpp"
#include "mazebench/bench/plan/setting_keys.hpp"
#include "mazebench/bench/plan/sweep.hpp"
#include "mazebench/bench/run/joining.hpp"
#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/store/row.hpp"
#include "mazebench/bench/store/row_text.hpp"
#include "mazebench/bench/store/summary.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/grid/endpoints.hpp"
#include "mazebench/grid/scenario.hpp"

namespace mazebench {

using namespace bench;

namespace {

void parse_any_maze(std::string_view bytes) {
  const Maze maze = parse_maze(bytes);
  if (maze.grid.cells() > 1 << 16) return;
  const Query ends = choose_endpoints(maze).query;
  if (!maze.grid.is_open(ends.start) || !maze.grid.is_open(ends.goal))
    throw std::logic_error("an endpoint is on a wall");
}

void parse_any_image(std::string_view bytes) {
  parse_any_maze(bytes);
  parse_maze(bytes, {.cell_size = 4});
  try {
    parse_maze(bytes, {.cell_size = ReadOptions::find_cell_size});
  } catch (const InputError& error) {
    if (std::string_view(error.what()).find("lattice") == std::string_view::npos) throw;
  }
}

void parse_any_costs(std::string_view bytes) {
  const bool has_symbols = bytes.find('A') != std::string_view::npos;
  const Maze maze = parse_maze(bytes, {.costs = has_symbols ? "A=1,B=2.5,S=1,G=4, =inf" : "values"});
  if (!(maze.costs.least() > 0 && maze.costs.greatest() < HUGE_VAL))
    throw std::logic_error("a cost is out of range");
}

void parse_sweep(std::string_view bytes) {
  static const Catalog catalog;
  describe_sweep(resolve_sweep(parse_sweep_file(bytes, "sweep.toml"), catalog));
}

void parse_results(std::string_view bytes) {
  static const Columns first_columns =
      columns_of(read_manifest(MAZEBENCH_TESTS_FOLDER "/bench/version_1/manifest.json"));
  if (bytes.find("format_version") != std::string_view::npos) {
    Json manifest = parse_manifest(bytes);
    return extend_manifest(manifest, Json(manifest));
  }
  const Row row =
      parse_row(bytes, bytes.find("attempt") == std::string_view::npos ? first_columns : all_columns());
  Summary summary;
  summary.add(totals_of({1, [&](std::size_t) { return row; }}));
  std::ostringstream table;
  summary.print(table);
}

// A program's line, or the command that starts it.
void parse_protocol(std::string_view bytes) {
  constexpr std::size_t most_cells = 1000;
  if (bytes.starts_with('m')) {
    parse_greeting(bytes);
  } else if (bytes.starts_with('r') || bytes.starts_with('d')) {
    parse_readiness(bytes);
  } else if (bytes.starts_with('x')) {
    const Command command = Command::parse(bytes);
    if (Command::parse(command.text()).words != command.words)
      throw std::logic_error("a stored command differs");
  } else if (!parse_count_line(bytes) && parse_answer(bytes, most_cells).size() > most_cells + bytes.size()) {
    throw std::logic_error("a short line gives a long path");
  }
}

std::string fixture(const char* name) {
  return read_file(std::filesystem::path(MAZEBENCH_TESTS_FOLDER) / name);
}

std::string input(const std::string& name) { return fixture(("grid/inputs/" + name).c_str()); }

std::vector<std::string> image_samples() {
  std::vector<std::string> samples{"P1\n# c\n3 2\n010 110", "P2 2 2 15 0 15 15 15", "P4 9 1 ab",
                                   "P5 3 1 65535 ab\xf0\xf0\xf0\xf0", "P6 3 1 255 !!!xyzxyz"};
  for (const auto& entry : std::filesystem::directory_iterator(MAZEBENCH_TESTS_FOLDER "/grid/images"))
    samples.push_back(read_file(entry.path()));
  for (const char* name :
       {"thick.jpg", "thick-margin.png", "colour-marks.png", "tiles-dark-lines.png", "ros.pgm"})
    samples.push_back(input(name));
  std::sort(samples.begin(), samples.end());
  return samples;
}

}  // namespace

const std::vector<FuzzedParser>& fuzzed_parsers() {
  static const std::vector<FuzzedParser> parsers = [] {
    const std::string rows = fixture("bench/version_1/runs.jsonl");
    return std::vector<FuzzedParser>{
        {"text",
         parse_any_maze,
         {"A title\n3 4\n####\n#SG#\n####\n", "1, 0, \"1\"\n0, 0.0, 1\n", "m = [[0,1],\n[0,0]]", "[0 1; 0 0]",
          "+--+--+\n|S  G |\n+--+--+\n", "%%%%%\n%P .%\n%%%%%", "█ █\n█ █\n",
          "type octile\nheight 2\nwidth 3\nmap\n.@.\n..T\n", std::string("\xff\xfe#\0.\0\n\0.\0.\0", 12)}},
        {"drawing",
         parse_any_maze,
         {input("box-compact.txt"), input("box-wide.txt"), input("underscore.txt"),
          input("blank-posts-size-line.txt"), input("pyamaze.csv")}},
        {"array",
         parse_any_maze,
         {input("grid.npy"), input("pandas-index.csv"), input("savetxt-header.txt"), input("marks-2-3.csv"),
          input("start-end.py"), input("string-rows.json"), input("flat.json"), input("tiled.json"),
          R"(<map orientation="orthogonal"><layer name="a" width="2" height="2"><data encoding="base64" compression="zlib">eJxjZEAFAAAgAAI=</data></layer></map>)"}},
        {"costs",
         parse_any_costs,
         {input("costs.csv"), input("digit-costs.txt"), ",0,1,2\n0,1,2.5,inf\n1,4,#,-1\n", "SA B\nBBAG\n",
          "type octile\nheight 2\nwidth 3\nmap\nAB@\nGBA\n", "P2 2 2 300 1 15 299 15"}},
        {"image", parse_any_image, image_samples()},
        {"scenario",
         parse_scenario,
         {"version 1\n0\ta.map\t9\t8\t1\t2\t3\t4\t241.421\n", "version 1.0\n6 m/a.map 9 8 1 2 3 4 2.83\n"}},
        {"sweep",
         parse_sweep,
         {"generators = [\"kruskal:braid=0.5\", \"open\"]\nsizes = [9, \"8x5\"]\nseeds = \"1..3\"\nshard = "
          "\"0/2\"\ntimeout = 0.5\n",
          "maps = [\"a\"]\nstart = \"1,2\"\ninvert = true\nsolvers = \"bfs,parallel-bfs:grain=4\"\nthreads = "
          "[1, \"all\"]\nmemory_limit = \"2GiB\"\nmoves = 8\n",
          "scenarios = \"a/*\"\nsolvers = \"astar:weight=1,2:reopen=true,false@b,bfs\"\nbuild = "
          "\"b=p\"\nthreads = \"1..4\"\npin = \"spread\"\n"}},
        {"protocol",
         parse_protocol,
         {"mazebench 1 shortest parallel bound=1.5 moves=4,octile", "ready", "decline too large", "none",
          "count expanded 31", "path 1 1 3 1 3 500 7 504 -2 0", R"(x=cd 'a b' && ./p "c\"d" e\ f '')"}},
        {"results",
         parse_results,
         {rows.substr(0, rows.find('\n')), fixture("bench/version_1/manifest.json")}},
    };
  }();
  return parsers;
}

}  // namespace mazebench
