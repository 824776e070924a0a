#include "mazebench/bench/plan/sweep.hpp"

#include <set>

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/plan/spec_lists.hpp"
#include "mazebench/bench/plan/values.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/generators/request.hpp"
#include "mazebench/grid/point_text.hpp"
#include "mazebench/grid/reading.hpp"

namespace mazebench {
namespace {

class SettingsReader {
 public:
  explicit SettingsReader(const Settings& settings) : settings_(settings) {}

  // Calls `take` with each value of a setting.
  void each(std::string_view name, const std::function<void(std::string_view)>& take) const {
    const auto setting = settings_.find(name);
    if (setting == settings_.end()) return;
    const SettingKey& key = find_named(setting_keys(), name, "key");
    const SettingKey::Kind kind = key.kind;
    const std::vector<std::string>& values = setting->second.values;
    at_place(setting->second.place, [&] {
      if (values.size() > 1 && !key.takes_many()) fail("expected one value, not a list");
      for (const std::string& value : values) {
        if (kind == SettingKey::Kind::files && value.empty()) fail("a file's name is empty");
        if (kind != SettingKey::Kind::list) {
          take(value);
          continue;
        }
        for (const std::string_view item : split(value, ',')) take(trim(item));
      }
    });
  }

  // The same for solvers or generators, with their lists multiplied out.
  void each_spec(std::string_view name, const auto& catalog,
                 const std::function<void(std::string_view)>& take) const {
    each(name, [&](std::string_view text) {
      for (const std::string& spec : expand_specs(text, catalog)) take(spec);
    });
  }

  bool toggle(std::string_view name) const {
    bool on = false;
    each(name, [&](std::string_view text) {
      on = text == "true";
      if (!on && text != "false") fail("expected true or false, not {}", in_quotes(text));
    });
    return on;
  }

  bool is_flag(std::string_view name) const {
    const auto setting = settings_.find(name);
    return setting != settings_.end() &&
           setting->second.place == find_named(setting_keys(), name, "key").flag();
  }

  void require(std::string_view name, bool has_use, std::string_view needed) const {
    each(name, [&](std::string_view) {
      if (!has_use) fail("this applies only to {}", needed);
    });
  }

 private:
  const Settings& settings_;
};

// Saying a thing twice would measure it twice under one name.
template <class T>
void add_once(std::vector<T>& items, const T& item) {
  if (std::find(items.begin(), items.end(), item) == items.end()) items.push_back(item);
}

void add_spec(std::vector<std::string>& specs, std::map<std::string, std::string>& spellings,
              std::string_view spec, const std::string& canonical) {
  const auto [earlier, is_new] = spellings.emplace(canonical, spec);
  if (is_new) specs.emplace_back(spec);
  if (earlier->second != spec) fail_same_specs(earlier->second, spec);
}

// "3" or "1..5"
auto parse_range(std::string_view text, const auto& parse) {
  const std::size_t dots = text.find("..");
  const auto first = parse(text.substr(0, dots));
  const auto last = dots == std::string_view::npos ? first : parse(text.substr(dots + 2));
  if (last < first) fail("the range {} runs backwards", in_quotes(text));
  return std::pair(first, last);
}

void read_generated(const SettingsReader& reader, const Catalog& catalog, Sweep& sweep) {
  reader.each("sizes", [&](std::string_view text) {
    const Point size = parse_size(text);
    if (size.x < 3 || size.y < 3) fail("a {}x{} maze is all border; the least size is 3", size.x, size.y);
    add_once(sweep.sizes, size);
  });
  std::map<std::string, std::string> spellings;
  sweep.farthest = reader.toggle("farthest");
  reader.each_spec("generators", catalog.generators, [&](std::string_view spec) {
    const Parameters parameters = check_request(spec, 3, 3, catalog.generators).parameters;
    if (sweep.farthest && !parameters.boolean("solvable"))
      fail("{} has no path between its ends, and --farthest would choose ends that have one",
           in_quotes(spec));
    add_spec(sweep.generators, spellings, spec, parameters.canonical_spec());
    for (const Point size : sweep.sizes) check_request(spec, size.x, size.y, catalog.generators);
  });
  std::set<std::uint64_t> seen;
  reader.each("seeds", [&](std::string_view text) {
    const auto [first, last] = parse_range(text, parse_seed);
    if (last - first + seen.size() >= max_instances)
      fail("the seeds are past the limit of {} instances", max_instances);
    for (std::uint64_t seed = first; seed <= last; ++seed) {
      if (seen.insert(seed).second) sweep.seeds.push_back(seed);
    }
  });
  if (sweep.seeds.empty()) sweep.seeds = {1};
  reader.each("random_queries", [&](auto text) { sweep.random_queries = parse_count(text, 1, max_queries); });
}

void read_files(const SettingsReader& reader, Sweep& sweep) {
  reader.each("maps", [&](auto text) { sweep.maps.emplace_back(text); });
  reader.each("scenarios", [&](auto text) { sweep.scenarios.emplace_back(text); });
  reader.each("map_folder", [&](auto text) { sweep.map_folder = text; });
  reader.each("start", [&](auto text) { sweep.start = parse_point(text); });
  reader.each("goal", [&](auto text) { sweep.goal = parse_point(text); });
  reader.each("walls", [&](auto text) { sweep.reading.walls = text; });
  sweep.trust_published = reader.toggle("trust_published");
  sweep.reading.invert = reader.toggle("invert");
  reader.each("cell_size", [&](auto text) { sweep.reading.cell_size = parse_cell_size(text); });
  sweep.reading.keep_margin = reader.toggle("keep_margin");
  reader.each("queries", [&](auto text) { sweep.queries = parse_count(text, 1, max_cases); });
}

void add_build(std::vector<OtherBuild>& builds, std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string label(text.substr(0, equals));
  if (equals == std::string_view::npos || label.empty() || equals + 1 == text.size() ||
      label.find_first_of("@:,/ \t") != std::string::npos)
    fail("expected LABEL=PROGRAM, with no blank or any of @:,/ in the label, not {}", in_quotes(text));
  if (std::any_of(builds.begin(), builds.end(),
                  [&](const OtherBuild& build) { return build.label == label; }))
    fail("the label {} is given twice", in_quotes(label));
  builds.push_back({label, std::string(text.substr(equals + 1))});
}

// An @ may also be part of a solver's own name.
bool has_label(std::string_view spec, const Catalog& catalog) {
  const std::string_view name = spec_name(spec);
  return spec.find('@', has_named(catalog.solvers, name) ? name.size() : 0) != std::string_view::npos;
}

void read_contestants(const SettingsReader& reader, const Catalog& catalog, Sweep& sweep) {
  sweep.moves = sweep.scenarios.empty() ? Moves::four : Moves::octile;
  reader.each("moves", [&](auto text) { sweep.moves = parse_moves(text); });
  std::map<std::string, std::string> spellings;
  reader.each("build", [&](auto text) { add_build(sweep.builds, text); });
  const auto is_program = [&](std::string_view name) { return has_named(sweep.programs, name); };
  reader.each("program", [&](auto text) {
    Command program = parse_program(text, catalog);
    if (is_program(program.name)) fail("the name {} is given twice", in_quotes(program.name));
    sweep.programs.push_back(std::move(program));
  });
  reader.each_spec("solvers", catalog.solvers, [&](std::string_view text) {
    if (is_program(text)) return add_once(sweep.solvers, std::string(text));
    if (is_program(spec_name(text)))
      fail("{}: a program has no parameters; put them in its command", in_quotes(text));
    const auto [spec, label] = split_label(text, sweep.builds);
    // Only the other build can check its solvers.
    if (!label.empty()) return add_once(sweep.solvers, spec + "@" + label);
    if (has_label(text, catalog))
      fail("{} is of a build that is not given; add --build LABEL=PROGRAM", in_quotes(text));
    add_spec(sweep.solvers, spellings, spec, SolverChoice(spec, catalog.solvers).canonical_spec());
  });
  if (sweep.solvers.empty()) {
    for (const SolverInfo& solver : catalog.solvers) {
      if (!SolverChoice(solver.name, catalog.solvers).refusal(sweep.moves, 0))
        sweep.solvers.push_back(solver.name);
    }
  }
  // A program need not be named twice. But --solvers chooses among those of a file, as among its other
  // solvers.
  if (reader.is_flag("solvers") && !reader.is_flag("program")) {
    std::erase_if(sweep.programs, [&](const Command& program) {
      return std::find(sweep.solvers.begin(), sweep.solvers.end(), program.name) == sweep.solvers.end();
    });
  }
  for (const Command& program : sweep.programs) add_once(sweep.solvers, program.name);
}

void read_threads(const SettingsReader& reader, Sweep& sweep) {
  sweep.weak_scaling = reader.toggle("weak_scaling");
  reader.each("pin", [&](std::string_view text) {
    const auto name = std::find(pin_names.begin(), pin_names.end(), text);
    if (name == pin_names.end()) fail("expected none, compact or spread, not {}", in_quotes(text));
    sweep.pin = static_cast<Pin>(name - pin_names.begin());
  });
  reader.each("threads", [&](auto text) {
    const auto [first, last] = parse_range(text, parse_threads);
    for (int threads = first; threads <= last; ++threads) add_once(sweep.threads, threads);
  });
  if (sweep.threads.empty()) {
    sweep.threads = {1};
    add_once(sweep.threads, core_count());
  }
}

void read_limits(const SettingsReader& reader, Sweep& sweep) {
  reader.each("repetitions",
              [&](auto text) { sweep.repetitions = static_cast<int>(parse_count(text, 1, 1'000'000)); });
  reader.each("timing", [&](std::string_view text) {
    if (text != "cold" && text != "warm") fail("expected cold or warm, not {}", in_quotes(text));
    sweep.timing = text == "warm" ? Timing::warm : Timing::cold;
  });
  reader.each("timeout", [&](auto text) { sweep.limits.timeout_s = parse_seconds(text); });
  reader.each("prepare_timeout", [&](auto text) { sweep.limits.prepare_timeout_s = parse_seconds(text); });
  reader.each("index_cache", [&](std::string_view text) {
    if (text.empty()) fail("the folder's name is empty");
    sweep.index_cache = text;
  });
  reader.each("memory_limit", [&](auto text) { sweep.limits.memory_bytes = parse_bytes(text); });
  reader.each("stack_limit", [&](auto text) { sweep.limits.stack_bytes = parse_stack_limit(text); });
  sweep.skip_after_timeout = reader.toggle("skip_after_timeout");
  reader.each("retry", [&](std::string_view text) {
    std::vector<std::string> names(status_names.begin(), status_names.end());
    names.emplace_back("disturbed");
    const auto name = std::find(names.begin(), names.end(), text);
    if (name == names.end()) fail_unknown("status", text, names);
    sweep.retry.set(name - names.begin());
  });
  reader.each("shard", [&](auto text) { sweep.shard = parse_shard(text); });
}

}  // namespace

std::string_view to_string(Timing timing) { return timing == Timing::warm ? "warm" : "cold"; }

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
  if (has_named(catalog.solvers, program.name))
    fail("there is a solver named {} already; give the program another name", in_quotes(program.name));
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
  const SettingsReader reader(settings);
  Sweep sweep;
  read_generated(reader, catalog, sweep);
  read_files(reader, sweep);
  read_contestants(reader, catalog, sweep);
  read_threads(reader, sweep);
  read_limits(reader, sweep);
  if (sweep.generators.empty() && sweep.maps.empty() && sweep.scenarios.empty()) {
    fail("nothing to run: give a sweep file, --generators with --sizes, --maps or --scenarios");
  }
  if (!sweep.generators.empty() && sweep.sizes.empty())
    fail("generators need sizes: add --sizes, such as --sizes 257,1025");
  for (const char* key : {"sizes", "random_queries"})
    reader.require(key, !sweep.generators.empty(), "--generators");
  for (const char* key : {"start", "goal"}) reader.require(key, !sweep.maps.empty(), "--maps");
  reader.require("queries", !sweep.scenarios.empty(),
                 "--scenarios; for generated mazes, use --random-queries");
  reader.require("map_folder", !sweep.scenarios.empty(), "--scenarios");
  if (sweep.weak_scaling)
    reader.require("weak_scaling", sweep.maps.empty() && sweep.scenarios.empty(),
                   "--generators, since a map cannot grow");
  if (sweep.farthest) {
    reader.require("farthest",
                   sweep.scenarios.empty() && sweep.random_queries == 0 && !sweep.start && !sweep.goal,
                   "the default endpoints: not with --scenarios, --random-queries, --start or --goal");
  }
  if (sweep.trust_published) {
    reader.require("trust_published", !sweep.scenarios.empty() && sweep.moves == Moves::octile,
                   "--scenarios under octile moves, for which their lengths are published");
  }
  return sweep;
}

}  // namespace mazebench
