#include "mazebench/bench/plan/setting_keys.hpp"

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/plan/spec_lists.hpp"
#include "mazebench/bench/plan/values.hpp"
#include "mazebench/bench/store/json.hpp"
#include "mazebench/bench/system/labels.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/bench/system/perf_events.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/generators/request.hpp"
#include "mazebench/grid/point_text.hpp"
#include "mazebench/grid/reading.hpp"
#include "mazebench/grid/symbol_costs.hpp"

namespace mazebench::bench {
namespace {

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

bool parse_toggle(std::string_view text) {
  return parse_choice<int>(text, std::array<std::string_view, 2>{"true", "false"}) == 0;
}

std::string_view parse_folder(std::string_view text) {
  if (text.empty()) fail("the folder's name is empty");
  return text;
}

void add_size(SweepDraft& sweep, std::string_view text) {
  const Point size = parse_size(text);
  if (size.x < 3 || size.y < 3) fail("a {}x{} maze is all border; the least size is 3", size.x, size.y);
  add_once(sweep.sizes, size);
}

void add_stored_generator(SweepDraft& sweep, std::string_view text) {
  const std::string name(parse_label(text, "NAME=DIR"));
  if (has_named(sweep.stored_generators, name)) fail("the name {} is given twice", in_quotes(name));
  sweep.stored_generators.push_back({name, std::string(parse_folder(text.substr(name.size() + 1)))});
}

void add_generators(SweepDraft& sweep, std::string_view text) {
  for (const std::string& spec : expand_specs(text, sweep.catalog.generators)) {
    if (has_named(sweep.stored_generators, spec)) {
      add_once(sweep.generators, spec);
      continue;
    }
    const auto request = generators::check_request(spec, 3, 3, sweep.catalog.generators);
    const Parameters& parameters = request.parameters;
    if (!parameters.boolean("solvable")) sweep.unsolvable_generator = spec;
    add_spec(sweep.generators, sweep.generator_spellings, spec, parameters.canonical_spec());
    (request.has_costs() ? sweep.some_generator_has_costs : sweep.some_generator_lacks_costs) = true;
    for (const Point size : sweep.sizes)
      generators::check_request(spec, size.x, size.y, sweep.catalog.generators);
  }
}

void add_seeds(SweepDraft& sweep, std::string_view text) {
  const auto [first, last] = parse_range(text, parse_seed);
  if (last - first + sweep.seeds.size() >= max_instances)
    fail("the seeds are past the limit of {} instances", max_instances);
  for (std::uint64_t seed = first; seed <= last; ++seed) {
    if (sweep.seeds_seen.insert(seed).second) sweep.seeds.push_back(seed);
  }
}

void add_scenario_file(SweepDraft& sweep, std::string_view text) {
  sweep.scenarios.emplace_back(text);
  sweep.moves = Moves::octile;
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

void add_program(SweepDraft& sweep, std::string_view text) {
  Command program = parse_program(text, sweep.catalog);
  if (has_named(sweep.programs, program.name)) fail("the name {} is given twice", in_quotes(program.name));
  sweep.programs.push_back(std::move(program));
}

void add_solver(SweepDraft& sweep, const std::string& text) {
  if (has_named(sweep.programs, text)) return add_once(sweep.solvers, text);
  if (has_named(sweep.programs, spec_name(text)))
    fail("{}: a program has no parameters; put them in its command", in_quotes(text));
  const auto [spec, label] = split_label(text, sweep.builds);
  // Only the other build can check its solvers.
  if (!label.empty()) return add_once(sweep.solvers, spec + "@" + label);
  if (has_label(text, sweep.catalog))
    fail("{} is of a build that is not given; add --build LABEL=PROGRAM", in_quotes(text));
  add_spec(sweep.solvers, sweep.solver_spellings, spec,
           SolverChoice(spec, sweep.catalog.solvers).canonical_spec());
}

void add_solvers(SweepDraft& sweep, std::string_view text) {
  for (const std::string& spec : expand_specs(text, sweep.catalog.solvers)) add_solver(sweep, spec);
}

void add_threads(SweepDraft& sweep, std::string_view text) {
  if (text == "doubling") {
    for (int threads = 1; threads < 2 * processor_count(); threads *= 2)
      add_once(sweep.threads, std::min(threads, processor_count()));
    return;
  }
  const auto [first, last] = parse_range(text, parse_threads);
  for (int threads = first; threads <= last; ++threads) add_once(sweep.threads, threads);
}

void add_perf_event(SweepDraft& sweep, std::string_view name) {
  PerfEvents::require_known(name);
  add_once(sweep.perf_events, std::string(name));
  if (sweep.perf_events.size() > PerfEvents::most)
    fail("the events are past the limit of {}", PerfEvents::most);
}

void add_retry(SweepDraft& sweep, std::string_view text) {
  std::vector<std::string> names(status_names.begin(), status_names.end());
  names.emplace_back("disturbed");
  const auto name = std::find(names.begin(), names.end(), text);
  if (name == names.end()) fail_unknown("status", text, names);
  sweep.retry.set(name - names.begin());
}

Json each(const auto& items, auto print) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(print(item));
  return list;
}

template <class T>
Json unless_empty(const T& value) {
  return value == T{} ? Json() : Json(value);
}

std::string whole_path(const std::string& file) { return full_path(file).string(); }
Json point_or_null(std::optional<Point> point) { return point ? Json(to_string(*point)) : Json(); }

Json print_goals(const Sweep& sweep) {
  const Json all = each(sweep.ends.goals, point_or_null);
  return all.size() > 1 ? all : all.empty() ? Json() : all[0];
}

}  // namespace

const std::vector<SettingKey>& setting_keys() {
  using Kind = SettingKey::Kind;
  using OnResume = SettingKey::OnResume;
  static const std::vector<SettingKey> keys{
      {"sizes", Kind::list, "N,WxH", "Sizes of the generated mazes, in cells", add_size,
       [](auto& s) -> Json {
         return each(s.sizes, [](Point size) { return fmt::format("{}x{}", size.x, size.y); });
       },
       OnResume::more_instances},
      {"farthest", Kind::toggle, "", "Use two cells that are far apart, in place of the default endpoints",
       [](auto& s, auto text) { s.farthest = parse_toggle(text); },
       [](auto& s) -> Json { return s.farthest; }},
      {"corners", Kind::toggle, "",
       "Use the two inner corners as the ends, opened if need be, whether or not a path joins them",
       [](auto& s, auto text) { s.corners = parse_toggle(text); }, [](auto& s) -> Json { return s.corners; }},
      {"stored_generator", Kind::programs, "NAME=DIR",
       "A generator whose mazes a results folder keeps, as DIR/WxH-SEED.grid", add_stored_generator,
       [](auto& s) -> Json {
         return each(s.stored_generators,
                     [](const StoredGenerator& own) { return own.name + "=" + whole_path(own.folder); });
       },
       OnResume::by_label},
      {"generators", Kind::specs, "A,B", "Generators, with parameters as in kruskal:braid=0,0.5",
       add_generators, [](auto& s) -> Json { return s.generators; }, OnResume::more_instances},
      {"seeds", Kind::list, "1..5,9", "Seeds of the generated mazes (default 1)", add_seeds,
       [](auto& s) -> Json { return s.seeds; }, OnResume::more_instances},
      {"random_queries", Kind::one, "N",
       "Use N seeded random pairs of endpoints on each generated maze or map",
       [](auto& s, auto text) { s.random_queries = parse_count(text, 1, max_queries); },
       [](auto& s) -> Json { return unless_empty(s.random_queries); }},
      {"maps", Kind::files, "FILE", "Maze files, folders or patterns",
       [](auto& s, auto text) { s.maps.emplace_back(text); },
       [](auto& s) -> Json { return each(s.maps, whole_path); }, OnResume::more_instances},
      {"start", Kind::one, "X,Y", "The start in each of the maps",
       [](auto& s, auto text) { s.ends.start = parse_point(text); },
       [](auto& s) -> Json { return point_or_null(s.ends.start); }},
      {"goal", Kind::points, "X,Y", "The goal in each of the maps; if it is repeated, the task is nearest",
       [](auto& s, auto text) { add_once(s.ends.goals, parse_point(text)); }, print_goals},
      {"random_goals", Kind::one, "N", "Search for the nearest of N seeded random goals",
       [](auto& s, auto text) { s.ends.random_goals = parse_count(text, 1, max_queries); },
       [](auto& s) -> Json { return unless_empty(s.ends.random_goals); }},
      {"task", Kind::one, "path|nearest|field",
       "A path to the goal (default), one to the nearest goal, or every cell's distance",
       [](auto& s, auto text) { s.task = parse_task(text); },
       [](auto& s) -> Json { return to_string(s.ends.task); }},
      {"costs", Kind::table, "values|TABLE|FILE",
       "The files' numbers are costs, or their symbols cost as in A=1,B=2.5",
       [](auto& s, auto text) { s.reading.costs = resolve_costs(text); },
       [](auto& s) -> Json { return unless_empty(s.reading.costs); }},
      {"walls", Kind::one, "SYMBOLS", "The symbols, values or colours that are walls in the files",
       [](auto& s, auto text) { s.reading.walls = text; },
       [](auto& s) -> Json { return unless_empty(s.reading.walls); }},
      {"invert", Kind::toggle, "", "Swap walls and floor in the files",
       [](auto& s, auto text) { s.reading.invert = parse_toggle(text); },
       [](auto& s) -> Json { return s.reading.invert; }},
      {"cell_size", Kind::one, "N|auto", "The pictures' pixels to a cell (default 1)",
       [](auto& s, auto text) { s.reading.cell_size = parse_cell_size(text); },
       [](auto& s) -> Json {
         return s.reading.cell_size == ReadOptions::find_cell_size ? Json("auto")
                                                                   : unless_empty(s.reading.cell_size);
       }},
      {"keep_margin", Kind::toggle, "", "The pictures' margins are floor",
       [](auto& s, auto text) { s.reading.keep_margin = parse_toggle(text); },
       [](auto& s) -> Json { return s.reading.keep_margin; }},
      {"scenarios", Kind::files, "FILE", "Moving AI scenario files, folders or patterns", add_scenario_file,
       [](auto& s) -> Json { return each(s.scenarios, whole_path); }, OnResume::more_instances},
      {"map_folder", Kind::folder, "DIR", "Where the scenarios' maps are (default beside them)",
       [](auto& s, auto text) { s.map_folder = text; },
       [](auto& s) -> Json { return s.map_folder.empty() ? Json() : Json(whole_path(s.map_folder)); }},
      {"queries", Kind::one, "N", "Take N evenly spaced rows of each scenario file (default all)",
       [](auto& s, auto text) { s.queries = parse_count(text, 1, max_cases); },
       [](auto& s) -> Json { return unless_empty(s.queries); }},
      {"trust_published", Kind::toggle, "",
       "Take a legal path of the published length as shortest, with no reference search",
       [](auto& s, auto text) { s.trust_published = parse_toggle(text); },
       [](auto& s) -> Json { return s.trust_published; }},
      {"build", Kind::programs, "LABEL=PROGRAM",
       "Another build of a mazebench program, whose solvers are NAME@LABEL; may be repeated",
       [](auto& s, auto text) { add_build(s.builds, text); },
       [](auto& s) -> Json {
         return each(s.builds,
                     [](const OtherBuild& build) { return build.label + "=" + whole_path(build.program); });
       },
       OnResume::by_label},
      {"program", Kind::commands, "NAME=COMMAND", "A solver that is an outside program; may be repeated",
       add_program, [](auto& s) -> Json { return each(s.programs, std::mem_fn(&Command::text)); },
       OnResume::by_label},
      {"solvers", Kind::specs, "A,B",
       "Solvers, with parameters as in astar:weight=1,2 (default all that suit the problem)", add_solvers,
       [](auto& s) -> Json { return s.solvers; }, OnResume::more_cases},
      {"threads", Kind::list, "1..4,8",
       "Thread counts for the parallel solvers (default 1,all); doubling is 1,2,4 and so on to all",
       add_threads, [](auto& s) -> Json { return s.threads; }, OnResume::more_cases},
      {"weak_scaling", Kind::toggle, "", "Sizes are for one thread, and the cells grow with the threads",
       [](auto& s, auto text) { s.weak_scaling = parse_toggle(text); },
       [](auto& s) -> Json { return s.weak_scaling; }},
      {"pin", Kind::one, "none|compact|spread",
       "Where threads run (default none: where the system puts them)",
       [](auto& s, auto text) { s.pin = parse_choice<Pin>(text, pin_names); },
       [](auto& s) -> Json { return pin_names[static_cast<std::size_t>(s.pin)]; }},
      {"moves", Kind::one, "4|8|octile", "Movement rule (default 4; octile with scenarios)",
       [](auto& s, auto text) { s.moves = parse_moves(text); },
       [](auto& s) -> Json { return to_string(s.moves); }},
      {"step_cost", Kind::one, "enter|mean",
       "With costs, a step pays for the cell entered (default) or the mean of its cells",
       [](auto& s, auto text) { s.step_cost = parse_step_cost(text); },
       [](auto& s) -> Json { return to_string(s.step_cost); }},
      {"repetitions", Kind::one, "N", "Repetitions of each measurement (default 5)",
       [](auto& s, auto text) { s.repetitions = static_cast<int>(parse_count(text, 1, 1'000'000)); },
       [](auto& s) -> Json { return s.repetitions; }, OnResume::highest},
      {"timing", Kind::one, "cold|warm",
       "cold: one run in a new process (default); warm: the mean of repeated runs",
       [](auto& s, auto text) { s.timing = parse_choice<Timing>(text, timing_names); },
       [](auto& s) -> Json { return to_string(s.timing); }},
      {"perf", Kind::list, "EVENT,...", "Also count these events of the kernel, named as for perf",
       add_perf_event, [](auto& s) -> Json { return unless_empty(s.perf_events); }},
      {"timeout", Kind::one, "SECONDS", "Limit on one search (default 60)",
       [](auto& s, auto text) { s.limits.timeout_s = parse_seconds(text); },
       [](auto& s) -> Json { return s.limits.timeout_s; }},
      {"prepare_timeout", Kind::one, "SECONDS",
       "Limit on one preparation, or on building an index (default the same)",
       [](auto& s, auto text) { s.limits.prepare_timeout_s = parse_seconds(text); },
       [](auto& s) -> Json { return unless_empty(s.limits.prepare_timeout_s.value_or(0)); }},
      {"skip_after_timeout", Kind::toggle, "",
       "After a time-out, skip that solver's larger sizes of the family",
       [](auto& s, auto text) { s.skip_after_timeout = parse_toggle(text); },
       [](auto& s) -> Json { return s.skip_after_timeout; }},
      {"memory_limit", Kind::one, "BYTES", "Limit on a solver's memory, such as 2GiB (default none)",
       [](auto& s, auto text) { s.limits.memory_bytes = parse_bytes(text); },
       [](auto& s) -> Json { return unless_empty(s.limits.memory_bytes); }},
      {"stack_limit", Kind::one, "BYTES", "Size of a solver's stack (default 1GiB)",
       [](auto& s, auto text) { s.limits.stack_bytes = parse_stack_limit(text); },
       [](auto& s) -> Json { return s.limits.stack_bytes; }},
      {"index_cache", Kind::folder, "DIR", "Keep built indexes there, and use those of earlier runs",
       [](auto& s, auto text) { s.index_cache = parse_folder(text); }, nullptr, OnResume::any},
      {"retry", Kind::list, "STATUS,...",
       "Measure the cases that have such rows again; 'disturbed' stands for those under load", add_retry,
       nullptr, OnResume::any},
      {"shard", Kind::one, "I/N", "Run only part I of N, counted from 0",
       [](auto& s, auto text) { s.shard = parse_shard(text); },
       [](auto& s) -> Json {
         return s.shard ? Json(fmt::format("{}/{}", s.shard->index, s.shard->count)) : Json();
       }},
      {"output", Kind::one, "DIR", "Results folder; an earlier run there is resumed (default results/DATE)",
       [](auto&, auto text) { parse_folder(text); }, nullptr, OnResume::any},
  };
  return keys;
}

std::string SettingKey::flag() const {
  std::string text = fmt::format("--{}", name);
  std::replace(text.begin(), text.end(), '_', '-');
  return text;
}

Json describe_sweep(const Sweep& sweep) {
  Json described;
  for (const SettingKey& key : setting_keys()) {
    if (key.on_resume != SettingKey::OnResume::any) described[std::string(key.name)] = key.print(sweep);
  }
  return described;
}

}  // namespace mazebench::bench
