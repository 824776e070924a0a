#include "mazebench/bench/plan/sweep.hpp"

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/plan/setting_keys.hpp"
#include "mazebench/bench/plan/spec_lists.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/grid/grid_file.hpp"

namespace mazebench::bench {
namespace {

void read_setting(SweepDraft& sweep, const SettingKey& key, const std::vector<std::string>& values) {
  if (values.size() > 1 && !key.takes_many()) fail("expected one value, not a list");
  for (const std::string& value : values) {
    if (key.kind == SettingKey::Kind::files && value.empty()) fail("a file's name is empty");
    if (key.kind != SettingKey::Kind::list) {
      key.read(sweep, value);
      continue;
    }
    for (const std::string_view item : split(value, ',')) key.read(sweep, trim(item));
  }
}

// What one key defines need not be named again in the other's list. But that list's flag chooses among the
// definitions of a file, as among its other entries.
void join_definitions(const Settings& settings, const std::string& defining_key, auto& defined,
                      const std::string& listing_key, std::vector<std::string>& listed) {
  const auto is_flag = [&](const std::string& key) {
    return settings.contains(key) && settings.at(key).place == find_named(setting_keys(), key, "key").flag();
  };
  const auto is_left_out = [&](const auto& entry) {
    return std::find(listed.begin(), listed.end(), entry.name) == listed.end();
  };
  if (is_flag(listing_key) && !is_flag(defining_key)) std::erase_if(defined, is_left_out);
  for (const auto& entry : defined) {
    if (is_left_out(entry)) listed.push_back(entry.name);
  }
}

void fill_in_solvers(SweepDraft& sweep, const Settings& settings, const Catalog& catalog) {
  if (sweep.solvers.empty()) {
    const bool reads_files = !sweep.maps.empty() || !sweep.scenarios.empty();
    const bool all_have_costs = !sweep.some_generator_lacks_costs && sweep.stored_generators.empty() &&
                                (!reads_files || !sweep.reading.costs.empty());
    for (const SolverInfo& solver : catalog.solvers) {
      if (!solver.can_be_quadratic && !refusal_of(solver, {sweep.moves, sweep.ends.task, all_have_costs}))
        sweep.solvers.push_back(solver.name);
    }
  }
  join_definitions(settings, "program", sweep.programs, "solvers", sweep.solvers);
}

// Only their files say whether they have costs.
bool has_stored_grids(const Sweep& sweep) {
  return !sweep.stored_generators.empty() ||
         std::any_of(sweep.maps.begin(), sweep.maps.end(),
                     [](const std::string& map) { return map.ends_with(grid_file_extension); });
}

}  // namespace

LabelledSpec split_label(std::string_view solver, const std::vector<OtherBuild>& builds) {
  const std::size_t at = solver.rfind('@');
  if (at == std::string_view::npos) return {std::string(solver), ""};
  const std::string_view label = spec_name(solver.substr(at + 1));
  if (std::none_of(builds.begin(), builds.end(),
                   [&](const OtherBuild& build) { return build.label == label; }))
    return {std::string(solver), ""};
  return {fmt::format("{}{}", solver.substr(0, at), solver.substr(at + 1 + label.size())),
          std::string(label)};
}

Command parse_program(std::string_view text, const Catalog& catalog) {
  Command program = Command::parse(text);
  const std::string_view name = spec_name(program.name);
  if (has_named(catalog.solvers, name) && !has_named(builtin_solvers(), name))
    fail("there is a solver named {} already; give the program another name", in_quotes(name));
  return program;
}

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const int index = to_integer<int>(parts.front()).value_or(-1);
  const int count = to_integer<int>(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 0 || index >= count || count > max_instances)
    fail("a shard is I/N with I from 0 to N-1, not {}", in_quotes(text));
  return {index, count};
}

Sweep resolve_sweep(const Settings& settings, const Catalog& catalog) {
  SweepDraft sweep{{}, catalog};
  for (const SettingKey& key : setting_keys()) {
    if (const auto given = settings.find(key.name); given != settings.end())
      at_place(given->second.place, [&] { read_setting(sweep, key, given->second.values); });
  }
  if (sweep.seeds.empty()) sweep.seeds = {1};
  if (sweep.threads.empty())
    sweep.threads = processor_count() > 1 ? std::vector{1, processor_count()} : std::vector{1};
  sweep.ends.task = implied_task(sweep.task, sweep.ends);
  join_definitions(settings, "stored_generator", sweep.stored_generators, "generators", sweep.generators);
  fill_in_solvers(sweep, settings, catalog);

  const auto require = [&](const char* key, bool has_use, std::string_view needed) {
    if (settings.contains(key) && !has_use)
      fail("{}: this applies only to {}", settings.at(key).place, needed);
  };
  if (sweep.generators.empty() && sweep.maps.empty() && sweep.scenarios.empty()) {
    fail("nothing to run: give a sweep file, --generators with --sizes, --maps or --scenarios");
  }
  if (!sweep.generators.empty() && sweep.sizes.empty())
    fail("generators need sizes: add --sizes, such as --sizes 257,1025");
  require("sizes", !sweep.generators.empty(), "--generators");
  require("random_queries", !sweep.generators.empty() || (!sweep.maps.empty() && !sweep.fixes_ends()),
          "--generators, and to --maps whose ends are not given");
  const bool has_several = has_several_goals(sweep.ends.task);
  require("start", !sweep.maps.empty(), "--maps");
  require("goal", !sweep.maps.empty() || (has_several && !sweep.scenarios.empty()), "--maps");
  const bool lacks_goals =
      !sweep.generators.empty() || (!sweep.scenarios.empty() && sweep.ends.goals.empty());
  if (has_several && sweep.ends.random_goals == 0 && lacks_goals)
    fail(
        "the task {} needs --random-goals N for generators and scenarios, which have one goal for a "
        "query",
        to_string(sweep.ends.task));
  require("queries", !sweep.scenarios.empty(), "--scenarios; for generated mazes, use --random-queries");
  require("costs", !sweep.maps.empty() || !sweep.scenarios.empty(),
          "files; a generator takes terrain=, as in open:terrain=hills");
  if (sweep.step_cost != StepCostRule::enter)
    require("step_cost",
            sweep.some_generator_has_costs || !sweep.reading.costs.empty() || has_stored_grids(sweep),
            "--costs, or generators with terrain=");
  require("map_folder", !sweep.scenarios.empty(), "--scenarios");
  if (sweep.weak_scaling)
    require("weak_scaling", sweep.maps.empty() && sweep.scenarios.empty(),
            "--generators, since a map cannot grow");
  if (sweep.farthest) {
    require(
        "farthest",
        sweep.scenarios.empty() && sweep.random_queries == 0 && !sweep.ends.start && sweep.ends.goals.empty(),
        "the default endpoints: not with --scenarios, --random-queries, --start or --goal");
  }
  if (!sweep.unsolvable_generator.empty() && (sweep.farthest || sweep.ends.random_goals > 0)) {
    fail("{}: {} has no path between its ends, and this would choose ends that have one",
         settings.at(sweep.farthest ? "farthest" : "random_goals").place,
         in_quotes(sweep.unsolvable_generator));
  }
  if (sweep.corners) {
    require("corners",
            sweep.maps.empty() && sweep.scenarios.empty() && sweep.random_queries == 0 && !sweep.farthest,
            "--generators, and not with --random-queries or --farthest");
  }
  if (sweep.trust_published) {
    require("trust_published",
            !sweep.scenarios.empty() && sweep.moves == Moves::octile && sweep.reading.costs.empty() &&
                sweep.ends.task == TaskKind::path,
            "--scenarios under octile moves, and paths without costs, for which their lengths are published");
  }
  return static_cast<Sweep&&>(sweep);
}

}  // namespace mazebench::bench
