#include "mazebench/bench/plan/file_instances.hpp"

#include "mazebench/bench/plan/file_names.hpp"
#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/verify/structure.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/grid/grid_file.hpp"
#include "mazebench/grid/point_text.hpp"
#include "mazebench/grid/reading.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

// A grid from Python keeps the name that it had there.
std::string stored_name(const fs::path& file) {
  return stored_text((file.extension() == grid_file_extension ? file.stem() : file.filename()).string());
}

Instance instance_of(const fs::path& file, const Maze& maze) {
  const Grid& grid = maze.grid;
  return {.name = stored_name(file) + "@" + terrain_hash(grid, maze.costs),
          .set = file.string(),
          .family = stored_name(file),
          .size = {grid.width(), grid.height()},
          .file = file.string(),
          .source = stored_text(full_path(file))};
}

ReadOptions logging(ReadOptions options) {
  options.note = log_info;
  return options;
}

std::string joined_notes(const Reading& reading) {
  return stored_text(fmt::format("{}", fmt::join(reading.notes(), ". ")));
}

// Those that take the place of the map's default ends, and the rule that chose them.
std::pair<std::vector<Query>, std::string_view> chosen_queries(const std::string& file, const Grid& grid,
                                                               const Sweep& sweep) {
  if (sweep.fixes_ends() || grid.open_cells() == 0) return {};
  if (sweep.farthest) return {{farthest_ends(grid, sweep.moves)}, "farthest"};
  if (sweep.random_queries == 0) return {queries_of(file), "its own"};
  const Point in_largest = find_regions(grid, Moves::four).largest.value().start;
  return {random_queries(grid, in_largest, sweep.random_queries, 1), "random"};
}

Instance map_instance(const std::string& file, const Sweep& sweep) {
  Reading reading(file, logging(sweep.reading));
  const Maze& maze = reading.maze();
  const auto [chosen, choice] = chosen_queries(file, maze.grid, sweep);
  WantedEnds wanted = sweep.ends;
  if (!chosen.empty()) wanted.start = chosen[0].start;
  if (!chosen.empty() && has_one_goal(wanted.task)) wanted.goals = {chosen[0].goal};
  Endpoints ends = reading.choose_ends(wanted);
  if (!chosen.empty()) ends.start_rule = choice;
  if (!chosen.empty() && has_one_goal(wanted.task)) ends.goal_rule = choice;
  const std::string goals = describe_goals(ends);
  log_info(chosen.size() > 1 ? fmt::format("{}: {} queries ({})", file, chosen.size(), choice)
                             : fmt::format("{}: start {} ({}){}", file, to_string(ends.query.start),
                                           ends.start_rule, goals.empty() ? "" : ", goal " + goals));
  Instance instance = instance_of(file, maze);
  instance.queries = planned_queries(chosen.size() > 1 ? chosen : std::vector{ends.query});
  instance.query_count = instance.queries.size();
  instance.goals = ends.goals;
  instance.notes = joined_notes(reading);
  return instance;
}

std::optional<std::string> row_fault(const ScenarioRow& row, const Grid& grid) {
  if (row.width != grid.width() || row.height != grid.height()) {
    return fmt::format("the row is for a map of size {}x{}, but the map is {}x{}", row.width, row.height,
                       grid.width(), grid.height());
  }
  const auto fault = endpoint_fault(grid, row.query.start, "start");
  return fault ? fault : endpoint_fault(grid, row.query.goal, "goal");
}

// One instance for each map that the scenario names.
void add_scenario(const std::string& file, const Sweep& sweep, std::vector<Instance>& instances) {
  const std::vector<ScenarioRow> rows = read_scenario(file);
  const std::size_t wanted = sweep.queries == 0 ? rows.size() : std::min(sweep.queries, rows.size());
  std::map<std::string, fs::path> found;
  std::map<fs::path, std::vector<std::size_t>> rows_by_map;
  std::map<std::string, std::size_t> rows_by_name;
  for (const ScenarioRow& row : rows) ++rows_by_name[row.map];
  for (std::size_t i = 0; i < wanted; ++i) {
    const std::size_t number = i * rows.size() / wanted;
    if (!found.contains(rows[number].map))
      found[rows[number].map] = find_map(file, rows[number], sweep.map_folder);
    rows_by_map[found[rows[number].map]].push_back(number);
  }
  std::size_t faults = 0;
  std::size_t in_water = 0;
  constexpr std::size_t faults_logged = 10;
  for (const auto& [map, numbers] : rows_by_map) {
    Reading reading(map, logging(sweep.reading));
    const Grid& grid = reading.maze().grid;
    Instance instance = instance_of(map, reading.maze());
    instance.notes = joined_notes(reading);
    instance.source = stored_text(full_path(file));
    instance.scenario = stored_name(file);
    // One folder for the maps of all scenarios does not tell their sets apart.
    if (std::error_code none; fs::equivalent(map.parent_path(), sweep.map_folder, none)) instance.set = file;
    instance.query_count = numbers.size();
    for (const auto& [name, path] : found) instance.scenario_rows += path == map ? rows_by_name[name] : 0;
    std::optional<Grid> water;
    for (const std::size_t number : numbers) {
      PlannedQuery query{static_cast<std::int64_t>(number), rows[number].query,
                         std::make_shared<ScenarioRow>(rows[number])};
      const auto fault = row_fault(rows[number], grid);
      if (fault && !water) water = water_of(map);
      if (fault && !row_fault(rows[number], *water)) {
        query.fault = "the query lies in water, which is read as wall";
        ++in_water;
      } else if (fault) {
        query.fault = fmt::format("{}: line {}: {}", instance.scenario, rows[number].line, *fault);
        if (++faults <= faults_logged) log_warning(query.fault + "; the row is recorded as skipped");
      }
      instance.queries.push_back(std::move(query));
    }
    const auto is_sound = [](const PlannedQuery& query) { return query.fault.empty(); };
    if (const auto first = std::find_if(instance.queries.begin(), instance.queries.end(), is_sound);
        first != instance.queries.end() && has_several_goals(sweep.ends.task))
      instance.goals =
          at_place(map.string(), [&] { return wanted_goals(grid, first->ends->start, sweep.ends, 1); });
    instances.push_back(std::move(instance));
  }
  if (in_water > 0) {
    log_info(fmt::format(
        "{}: {} of its queries lie in water, which is read as wall, so they are recorded as skipped", file,
        in_water));
  }
  if (faults > faults_logged)
    log_warning(fmt::format("{}: {} more rows are at fault; the results give each one's reason", file,
                            faults - faults_logged));
}

}  // namespace

std::vector<Instance> file_instances(const Sweep& sweep, const std::vector<Instance>& stored) {
  std::vector<Instance> all;
  all.reserve(sweep.maps.size());
  for (const std::string& file : sweep.maps)
    all.push_back(as_long_phase("reading " + file, [&] { return map_instance(file, sweep); }));
  for (const std::string& file : sweep.scenarios)
    as_long_phase("reading " + file, [&] { add_scenario(file, sweep, all); });

  return named_for_folder(std::move(all), stored);
}

}  // namespace mazebench::bench
