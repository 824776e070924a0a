// generate and convert: the commands that write maze files.
#include <iostream>

#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/commands/outputs.hpp"
#include "mazebench/bench/plan/spec_lists.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/grid/point_text.hpp"
#include "mazebench/grid/reading.hpp"
#include "mazebench/grid/scenario.hpp"
#include "mazebench/grid/writers/graph_export.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

void check_output(const fs::path& output, const std::vector<fs::path>& inputs = {}) {
  require_replaceable(output, inputs);
  if (!is_graph_file(output)) check_maze_extension(output);
}

void save(const fs::path& output, const Maze& maze, Moves moves,
          StepCostRule step_cost = StepCostRule::enter) {
  const std::string size = fmt::format("{}x{}", maze.grid.width(), maze.grid.height());
  if (!is_graph_file(output)) {
    as_long_phase("writing " + output.string(), [&] { write_maze(output, maze); });
    std::cout << fmt::format("{}: {}, hash {}\n", output.string(), size, terrain_hash(maze.grid, maze.costs));
    if (!maze.costs.empty()) std::cout << "it holds costs: read it with --costs values\n";
    return;
  }
  const GraphSummary graph =
      write_graph(output, {maze.grid, moves, maze.costs, step_cost}, choose_endpoints(maze).query);
  std::cout << fmt::format("{}: {} vertices, {} edges\nstart {}\ngoal {}\n", output.string(), graph.vertices,
                           graph.edges, graph.start, graph.goal);
  if (extension_of(output) == ".el") return;
  std::cout << fmt::format("counted from 0, as GAP and SciPy do: start {}, goal {}\n", graph.start - 1,
                           graph.goal - 1);
  if (extension_of(output) == ".gr" && graph.weights != StepWeights{}) {
    const auto [straight, diagonal] = graph.weights;
    std::cout << (maze.costs.empty()
                      ? fmt::format("a straight step weighs {}, and a diagonal one {}\n", straight, diagonal)
                      : fmt::format("a step weighs {} times its cost, rounded\n", straight));
    const double error = 0.5 / (std::numbers::sqrt2 * static_cast<double>(straight) * maze.costs.least());
    if (!maze.costs.empty() && rules_of(moves).is_euclidean && error > 1e-3)
      log_warning(
          fmt::format("{}: that rounding may change the cheapest diagonals by up to {:.2g}%; .mtx is exact",
                      output.string(), 100 * error));
  }
  if (graph.has_fractions)
    log_warning(output.string() +
                ": GAP reads these weights as whole numbers, which is wrong; write .gr for it");
}

void log_lost_endpoints(const fs::path& output, const Maze& maze) {
  if (is_graph_file(output) || keeps_endpoints(output) || maze.starts.size() != 1 || maze.goals.size() != 1)
    return;
  log_warning(fmt::format(
      "{}: this format does not mark endpoints, as .maze does; solve it with --start {} --goal {}",
      output.string(), to_string(maze.starts[0]), to_string(maze.goals[0])));
}

void save_scenario(const GenerateOptions& options, const Maze& maze) {
  if (maze.starts.empty()) fail("the maze has no open cell to put a query on");
  if (!maze.costs.empty())
    fail("{}: a scenario cannot hold costs; without terrain=, the maze is the same", options.output);
  // "a.map.scen" and "a.scen" both go with "a.map".
  fs::path map = fs::path(options.output).replace_extension();
  if (extension_of(map) != ".map") map += ".map";
  std::vector<ScenarioRow> rows;
  std::optional<LongPhase> phase(std::in_place, "the reference searches");
  for (const Query query :
       random_queries(maze.grid, maze.starts[0], options.queries.value_or(100), options.seed)) {
    const double length = reference_answer({maze.grid, Moves::octile}, query).value().value();
    rows.push_back({.map = map.filename().string(),
                    .width = options.size.x,
                    .height = options.size.y,
                    .query = query,
                    .length = length});
  }
  phase.reset();
  if (fs::exists(map) && read_maze(map).grid != maze.grid)
    fail("{}: the scenario's map would replace this other maze; choose another name", map.string());
  save(map, maze, Moves::octile);
  write_file(options.output, [&](std::ostream& out) { write_scenario(out, rows); });
  std::cout << fmt::format("{}: {} queries\n", options.output, rows.size());
}

}  // namespace

int generate_command(const Program& program, const GenerateOptions& options) {
  require_one_spec(options.generator);
  const bool is_scenario = extension_of(options.output) == ".scen";
  if (!is_scenario) check_output(options.output);
  if (!is_scenario && options.queries) fail("--queries applies only when the output is a .scen file");
  const Maze maze = as_long_phase("generating the maze", [&] {
    return generate(options.generator, options.size.x, options.size.y, options.seed,
                    program.catalog.generators);
  });
  if (is_scenario) {
    save_scenario(options, maze);
    return 0;
  }
  save(options.output, maze, Moves::four);
  // Otherwise the default rule finds the same endpoints again.
  const GeneratorInfo& generator =
      find_named(program.catalog.generators, spec_name(options.generator), "generator");
  if (!Parameters(generator.all_parameters(), options.generator).boolean("solvable"))
    log_lost_endpoints(options.output, maze);
  return 0;
}

int convert_command(const MazeInput& input, const std::string& output) {
  check_output(output, files_of_maze(input.file));
  const HeldMessages held;
  Reading reading =
      as_long_phase("reading " + input.file, [&] { return Reading(input.file, input.reading); });
  Maze& maze = reading.maze();
  // Once the margin is wall, nothing else shows where the gaps were.
  const bool has_gaps_for_ends =
      maze.openings.size() == 2 && maze.starts.size() <= 1 && maze.goals.size() <= 1;
  if (input.ends.start || !input.ends.goals.empty() || is_graph_file(output) || has_gaps_for_ends) {
    WantedEnds wanted = input.ends;
    wanted.task = implied_task({}, wanted);
    const Endpoints ends = reading.choose_ends(wanted);
    maze.starts = {ends.query.start};
    maze.goals = ends.goals.empty() ? Path{ends.query.goal} : ends.goals;
  }
  save(output, maze, input.moves, input.step_cost);
  log_lost_endpoints(output, maze);
  return 0;
}

}  // namespace mazebench::bench
