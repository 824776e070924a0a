// A sweep with every setting checked and every default filled in.
#pragma once

#include "mazebench/bench/catalog.hpp"
#include "mazebench/bench/measure/limits.hpp"
#include "mazebench/bench/outside/command.hpp"
#include "mazebench/bench/plan/settings.hpp"
#include "mazebench/bench/system/topology.hpp"
#include "mazebench/grid/endpoints.hpp"
#include "mazebench/grid/maze_file.hpp"

namespace mazebench::bench {

inline constexpr std::int64_t max_cases = 100'000'000;
inline constexpr std::int64_t max_instances = 5'000'000;
inline constexpr std::int64_t max_queries = 1'000'000;

struct Shard {
  int index = 0;
  int count = 1;
};
Shard parse_shard(std::string_view text);

enum class Timing : std::uint8_t { cold, warm };
inline constexpr std::array<std::string_view, 2> timing_names{"cold", "warm"};
constexpr std::string_view to_string(Timing timing) { return timing_names[static_cast<std::size_t>(timing)]; }

struct OtherBuild {
  std::string label;
  std::string program;
};

// A generator whose mazes are files, which Python has made.
struct StoredGenerator {
  std::string name;  // perhaps with parameters
  std::string folder;
};

struct LabelledSpec {
  std::string spec;
  std::string label;  // empty for this program
};

// Takes a build's @LABEL from after the solver's name, or from after its parameters.
LabelledSpec split_label(std::string_view solver, const std::vector<OtherBuild>& builds);

// Throws InputError if it is not NAME=COMMAND, or if a solver of the user's own has that name.
Command parse_program(std::string_view text, const Catalog& catalog);

struct Sweep {
  std::vector<std::string> generators;
  std::vector<StoredGenerator> stored_generators;  // each is among the generators
  std::vector<Point> sizes;
  std::vector<std::uint64_t> seeds;
  std::size_t random_queries = 0;
  bool farthest = false;
  bool corners = false;
  std::vector<std::string> maps;
  WantedEnds ends;
  ReadOptions reading;
  std::vector<std::string> scenarios;
  std::string map_folder;
  std::size_t queries = 0;  // 0 for all
  std::vector<std::string> solvers;
  std::vector<OtherBuild> builds;
  std::vector<Command> programs;  // each is among the solvers
  std::vector<int> threads;
  bool weak_scaling = false;
  Pin pin = Pin::none;
  Moves moves = Moves::four;
  StepCostRule step_cost = StepCostRule::enter;
  bool trust_published = false;
  Timing timing = Timing::cold;
  std::vector<std::string> perf_events;
  int repetitions = 5;
  Limits limits{.timeout_s = 60, .stack_bytes = default_stack_limit};
  bool skip_after_timeout = false;
  std::optional<Shard> shard;
  std::string index_cache;
  Troubles retry;

  // Whether it says where a map's query is. The goals of `nearest` leave its starts open.
  bool fixes_ends() const { return ends.start || (has_one_goal(ends.task) && !ends.goals.empty()); }
};

// Throws InputError, with the flag or the line at fault.
Sweep resolve_sweep(const Settings& settings, const Catalog& catalog);

}  // namespace mazebench::bench
