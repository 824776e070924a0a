#include "mazebench/bench/commands/flags.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

#include "mazebench/bench/plan/setting_keys.hpp"
#include "mazebench/bench/plan/values.hpp"
#include "mazebench/grid/point_text.hpp"
#include "mazebench/grid/reading.hpp"
#include "mazebench/grid/symbol_costs.hpp"

namespace mazebench::bench {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 5> analysis_commands{{
    {"report", "Draw figures, tables and report.html from results folders"},
    {"plot", "Draw one column against another"},
    {"table", "Write a table of any columns"},
    {"compare", "Test for changes between two results folders"},
    {"bundle", "Pack a study into one archive that others can repeat, without naming its author"},
}};

class CommandLine {
 public:
  explicit CommandLine(const Program& program) : program_(program) {
    app_.set_version_flag("--version", "mazebench " MAZEBENCH_VERSION);
    app_.require_subcommand(0, 1);
    examples_[&app_] = "run quick -o results/first && mazebench report results/first";
    add_list();
    add_generate();
    add_solve();
    add_convert();
    add_run();
    // These are parsed by the Python package, and are here for the list.
    for (const auto& [name, summary] : analysis_commands) add_command(name, summary, "", {});
    add_merge();
    add_check();
  }

  int run(std::vector<std::string> arguments) {
    check_names(arguments);
    try {
      std::reverse(arguments.begin(), arguments.end());
      app_.parse(arguments);
    } catch (const CLI::CallForHelp&) {
      // Not a footer, because newer CLI11 would wrap the command.
      const CLI::App* command = app_.get_subcommands().empty() ? &app_ : app_.get_subcommands().front();
      std::cout << trim_right(app_.help()) << "\n\nExample:\n  mazebench " << examples_.at(command) << '\n';
      return 0;
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      fail("{}; see --help", error.what());
    }
    if (app_.get_subcommands().empty()) fail("give a command; see --help");
    return actions_.at(app_.get_subcommands().front())();
  }

 private:
  // CLI11 refuses unknown names, but does not suggest the nearest.
  void check_names(const std::vector<std::string>& arguments) {
    if (arguments.empty() || arguments[0].starts_with('-')) return;
    std::vector<std::string> names;
    names.reserve(actions_.size());
    for (const auto& [command, action] : actions_) names.push_back(command->get_name());
    if (std::find(names.begin(), names.end(), arguments[0]) == names.end())
      fail_unknown("command", arguments[0], names);
    names.clear();
    for (const CLI::Option* option : app_.get_subcommand(arguments[0])->get_options()) {
      for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    }
    for (std::size_t i = 1; i < arguments.size() && arguments[i] != "--"; ++i) {
      const std::string flag = arguments[i].substr(0, arguments[i].find('='));
      const bool is_value =
          arguments[i - 1] == "--sbatch" || arguments[i - 1] == "--walls" || arguments[i - 1] == "--costs";
      if (flag.starts_with("--") && !is_value && std::find(names.begin(), names.end(), flag) == names.end())
        fail_unknown("flag", flag, names);
    }
  }

  CLI::App& add_command(const char* name, const char* summary, const std::string& example,
                        std::function<int()> action) {
    CLI::App* command = app_.add_subcommand(name, summary);
    examples_[command] = example;
    actions_[command] = std::move(action);
    return *command;
  }

  template <class Target, class Parse>
  static CLI::Option* add_parsed(CLI::App& command, const std::string& flag, std::string_view value_name,
                                 Target& target, Parse parse, std::string_view help) {
    const auto take = [flag, &target, parse](const std::string& text) {
      target = at_place(flag, [&] { return parse(text); });
    };
    return command.add_option_function<std::string>(flag, take, std::string(help))
        ->type_name(std::string(value_name));
  }

  static void add_maze_input(CLI::App& command, MazeInput& input) {
    command.add_option("FILE", input.file, "A maze as text, an array or a picture")
        ->required()
        ->type_name("");
    add_parsed(command, "--start", "X,Y", input.ends.start, parse_point, "The start; x is the column");
    const auto take_goals = [&input](const std::vector<std::string>& texts) {
      for (const std::string& text : texts)
        input.ends.goals.push_back(at_place("--goal", [&] { return parse_point(text); }));
    };
    command
        .add_option_function<std::vector<std::string>>("--goal", take_goals,
                                                       "The goal; repeat it for the nearest of several")
        ->allow_extra_args(false)
        ->type_name("X,Y");
    add_parsed(command, "--moves", "4|8|octile", input.moves, parse_moves, "Movement rule (default 4)");
    add_parsed(command, "--costs", "values|TABLE|FILE", input.reading.costs, resolve_costs,
               "The file's numbers are costs, or its symbols cost as in A=1,B=2.5");
    add_parsed(command, "--step-cost", "enter|mean", input.step_cost, parse_step_cost,
               "A step pays for the cell entered (default) or the mean of its cells");
    command.add_option("--walls", input.reading.walls, "The symbols, values or colours that are walls")
        ->type_name("SYMBOLS");
    command.add_flag("--invert", input.reading.invert, "Swap walls and floor");
    add_parsed(command, "--cell-size", "N|auto", input.reading.cell_size, parse_cell_size,
               "A picture's pixels to a cell (default 1)");
    command.add_flag("--keep-margin", input.reading.keep_margin, "A picture's margin is floor");
  }

  void add_program(CLI::App& command, std::optional<Command>& target) const {
    add_parsed(
        command, "--program", "NAME=COMMAND", target,
        [this](const std::string& text) { return parse_program(text, program_.catalog); },
        "A solver that is an outside program");
  }

  void add_list() {
    CLI::App& command =
        add_command("list", "Show the solvers and generators, with their parameters", "list solvers --json",
                    [this] { return list_command(program_, listed_, list_as_json_); });
    command.add_option("WHAT", listed_, "solvers or generators (default both)")->type_name("");
    command.add_flag("--json", list_as_json_, "Print a JSON array");
  }

  void add_generate() {
    CLI::App& command = add_command("generate", "Write a generated maze to a file",
                                    "generate kruskal:braid=0.2 --size 41x21 --seed 7 -o maze.png",
                                    [this] { return generate_command(program_, generate_); });
    command.add_option("GENERATOR", generate_.generator, "A generator, with parameters after colons")
        ->required()
        ->type_name("");
    add_parsed(command, "--size", "N|WxH", generate_.size, parse_size, "Size in cells, walls included")
        ->required();
    add_parsed(command, "--seed", "S", generate_.seed, parse_seed, "Seed (default 1)");
    add_parsed(
        command, "--queries", "N", generate_.queries,
        [](auto& text) { return parse_count(text, 1, max_queries); },
        "Random queries in a .scen file (default 100)");
    command
        .add_option("-o,--output", generate_.output,
                    ".map .txt .csv .npy .maze .png .pbm .pgm .el .mtx .gr, or .scen with its .map")
        ->required()
        ->type_name("FILE");
  }

  void add_solve() {
    CLI::App& command = add_command("solve", "Solve one maze file, and verify the answer",
                                    "solve maze.png --solver astar --draw path.svg",
                                    [this] { return solve_command(program_, solve_); });
    add_maze_input(command, solve_.input);
    const SettingKey& task = find_named(setting_keys(), "task", "key");
    add_parsed(command, task.flag(), task.value_name, solve_.task, parse_task, task.help);
    add_parsed(
        command, "--random-goals", "N", solve_.input.ends.random_goals,
        [](auto& text) { return parse_count(text, 1, max_queries); },
        "Search for the nearest of N seeded random goals");
    command.add_option("--solver", solve_.solver, "Solvers, with parameters after colons (default auto)")
        ->type_name("A,B");
    add_program(command, solve_.program);
    add_parsed(command, "--threads", "N", solve_.threads, parse_threads,
               "Threads for a parallel solver (default all)");
    add_parsed(command, "--stack-limit", "BYTES", solve_.stack_limit, parse_stack_limit,
               "Size of the solver's stack (default 1GiB)");
    command
        .add_option("--draw", solve_.picture,
                    "Draw the path over the cells explored or the costs, or the field, as .png or .svg; a "
                    ".gif is an animation")
        ->type_name("OUT");
    add_parsed(
        command, "--colour", "order|thread", solve_.colouring,
        [](const std::string& text) {
          if (text != "order" && text != "thread") fail_unknown("colour", text, {"order", "thread"});
          return text == "order" ? Colouring::order : Colouring::thread;
        },
        "What the colour of an explored cell shows (default order)");
    command
        .add_option("--trace", solve_.trace_file,
                    "Save each thread's phases, as .json for Perfetto, .png or .svg")
        ->type_name("FILE");
    command.add_option("-o,--output", solve_.field_file, "Save the field as .npy")->type_name("FILE");
    command.add_flag("--json", solve_.as_json, "Print one JSON object");
  }

  void add_convert() {
    CLI::App& command =
        add_command("convert", "Write a maze file in another format, or as a graph",
                    "convert maze.png maze.mtx", [this] { return convert_command(convert_, output_); });
    add_maze_input(command, convert_);
    command
        .add_option("OUT", output_, ".map .txt .csv .npy .maze .png .pbm .pgm, or the graphs .el .mtx .gr")
        ->required()
        ->type_name("");
  }

  void add_setting(CLI::App& command, const SettingKey& key) {
    const auto take = [this, &key](const std::vector<std::string>& values) {
      run_.flags[std::string(key.name)] = {values, key.flag()};
    };
    if (key.kind == SettingKey::Kind::toggle) {
      command.add_flag_function(
          key.flag(), [take](std::int64_t count) { take({count > 0 ? "true" : "false"}); },
          std::string(key.help));
      return;
    }
    // The raw values, because CLI11 would read a name in brackets as a list.
    const auto take_raw = [take](const CLI::results_t& values) {
      take(values);
      return true;
    };
    CLI::Option* option =
        command.add_option((key.name == "output" ? "-o," : "") + key.flag(), take_raw, std::string(key.help))
            ->type_name(std::string(key.value_name));
    if (key.kind == SettingKey::Kind::files) option->expected(1, -1)->allow_extra_args();
    if (key.takes_many()) option->take_all();
  }

  void add_run() {
    CLI::App& command = add_command(
        "run", "Measure a sweep into a results folder",
        "run --generators kruskal,prim --sizes 257,1025 --seeds 1..5 --solvers bfs,auto -o results/mine",
        [this] { return run_command(program_, run_); });
    command
        .add_option("SWEEP", run_.sweep,
                    "A .toml file, a manifest.json to repeat, or a bundled sweep: quick, headline, broad, "
                    "sizes, costs, scaling")
        ->type_name("");
    for (const SettingKey& key : setting_keys()) add_setting(command, key);
    command.add_flag("--dry-run", run_.dry_run, "List the cases, and measure nothing");
    CLI::Option* slurm = add_parsed(
        command, "--slurm", "N", run_.slurm.shards,
        [](auto& text) { return static_cast<int>(parse_count(text, 1, 100'000)); },
        "Submit the sweep as a Slurm array of N shards");
    command
        .add_option("--sbatch", run_.slurm.sbatch_options,
                    "An option for sbatch, as in --sbatch=--time=2:00:00; may be repeated")
        ->allow_extra_args(false)
        ->type_name("OPTION")
        ->needs(slurm);
    command.add_flag("--print-script", run_.slurm.print_script, "Print the batch script, and submit nothing")
        ->needs(slurm);
  }

  void add_merge() {
    CLI::App& command = add_command("merge", "Join the shards of a sweep",
                                    "merge results/shard-0 results/shard-1 -o results/all",
                                    [this] { return merge_command(merged_, output_); });
    command.add_option("DIR", merged_, "Results folders")->required()->type_name("");
    command.add_option("-o,--output", output_, "The joined folder")->required()->type_name("DIR");
  }

  void add_check() {
    CLI::App& command =
        add_command("check", "Test a solver on the conformance cases", "check parallel-frontier --seed 2",
                    [this] { return check_command(program_, check_); });
    command.add_option("SOLVER", check_.solver, "Solvers, with parameters as in astar:weight=1,2")
        ->type_name("");
    add_program(command, check_.program);
    add_parsed(command, "--seed", "S", check_.seed, parse_seed, "Seed of the cases (default 1)");
    add_parsed(command, "--timeout", "SECONDS", check_.timeout_s, parse_seconds,
               "Limit on one preparation or one search (default 10)");
    add_parsed(
        command, "--stress", "SECONDS", check_.stress_s,
        [](auto& text) { return to_real(text) == 0 ? 0 : parse_seconds(text); },
        "How long a parallel solver is tried on large mazes with disturbed schedules (default 5)");
  }

  const Program& program_;
  CLI::App app_{"Verified benchmarks of serial and parallel maze search.", "mazebench"};
  std::map<const CLI::App*, std::function<int()>> actions_;
  std::map<const CLI::App*, std::string> examples_;
  std::string listed_;
  bool list_as_json_ = false;
  GenerateOptions generate_;
  SolveOptions solve_;
  MazeInput convert_;
  RunOptions run_;
  std::vector<std::string> merged_;
  CheckOptions check_;
  std::string output_;
};

}  // namespace

int dispatch(const Program& program, const std::vector<std::string>& arguments) {
  for (const auto& [name, summary] : analysis_commands) {
    if (!arguments.empty() && arguments[0] == name) analysis_command(program, arguments);
  }
  if (arguments.size() == 2 && arguments[0] == "--inputs") {
    print_inputs(program, arguments[1]);
    return 0;
  }
  return CommandLine(program).run(arguments);
}

}  // namespace mazebench::bench
