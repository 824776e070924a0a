#include "mazebench/bench/store/columns.hpp"

#include <algorithm>

#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

using enum Column::Needed;

// New columns go at the end. docs/results.md is made from the meanings.
constexpr auto columns = std::to_array<Column>({
    {"instance", &Row::instance, "",
     "The maze's name in every run: `GENERATOR/WxH/SEED` with default parameters left out, or `FILE@HASH`. A "
     "copy of a map in a further set is `SET/FILE@HASH`.",
     always},
    {"family", &Row::family, "", "The generator as typed, or the map's file name", always},
    {"width", &Row::width, "cells", "The grid's width", always},
    {"height", &Row::height, "cells", "The grid's height", always},
    {"seed", &Row::seed, "", "The generator's seed; empty for a file"},
    {"moves", &Row::moves, "", "The movement rule: `4`, `8` or `octile`", always},
    {"scenario", &Row::scenario, "", "The scenario file's name"},
    {"query", &Row::query, "", "The row of the scenario, or the random query, counted from 0", always},
    {"start_x", &Row::start_x, "cells", "The start's column"},
    {"start_y", &Row::start_y, "cells", "The start's row"},
    {"goal_x", &Row::goal_x, "cells",
     "The goal's column. For `nearest` it is the goal that was reached, and a field has none."},
    {"goal_y", &Row::goal_y, "cells", "The goal's row"},
    {"solver", &Row::solver, "", "The solver as typed", always},
    {"threads", &Row::threads, "", "The threads that the case was given", always},
    {"repetition", &Row::repetition, "", "Counted from 0", always},
    {"status", &Row::status, "",
     "`ok`, `wrong`, `timeout`, `out_of_memory`, `stack_overflow`, `crashed` or `skipped`", always},
    {"reason", &Row::reason, "",
     "Why the row has its status, for people to read. On an `ok` row it is a remark."},
    {"length", &Row::length, "cell widths",
     "The length of the solver's path, which with costs is the sum of its steps' costs; empty where it found "
     "none. For a field it is the greatest distance."},
    {"optimal_length", &Row::optimal_length, "cell widths",
     "The length of a shortest path; empty where there is none"},
    {"published_length", &Row::published_length, "cell widths", "The length that the scenario file states"},
    {"prepare_s", &Row::prepare_s, "s",
     "Wall time of the case's one preparation, which loads the index if there is one. Every row of the case "
     "repeats it.",
     if_ok},
    {"search_s", &Row::search_s, "s", "Wall time of this query's search", if_ok},
    {"cpu_s", &Row::cpu_s, "s",
     "Processor time of all threads and child processes, for the preparation and this search", if_ok},
    {"iterations", &Row::iterations, "", "How many runs those times are the mean of", if_ok},
    {"heap_bytes", &Row::heap_bytes, "bytes",
     "The part of `memory_bytes` that came from `malloc`, `new` or `mmap`, leaving out the building of an "
     "index"},
    {"stack_bytes", &Row::stack_bytes, "bytes",
     "The part of `memory_bytes` that is the stacks of the case's threads"},
    {"rss_bytes", &Row::rss_bytes, "bytes",
     "The peak of the solver's process's memory that no file backs, by the kernel's coarse count"},
    {"path_bytes", &Row::path_bytes, "bytes",
     "The part of the heap that is this query's path or field, with any spare capacity"},
    {"expanded", &Row::expanded, "", "How many cells or nodes the solver says that it processed"},
    {"work", &Row::work, "steps", "For a parallel solver, the elementary steps of the search"},
    {"span", &Row::span, "steps", "Those of the steps that are on the critical path"},
    {"open_cells", &Row::open_cells, "cells", "The grid's open cells"},
    {"dead_ends", &Row::dead_ends, "cells", "Open cells with one open side"},
    {"loops", &Row::loops, "", "Independent cycles under the run's moves"},
    {"bfs_levels", &Row::bfs_levels, "",
     "The levels of a BFS through the largest region, from its first cell"},
    {"frontier_mean", &Row::frontier_mean, "cells", "The mean width of those levels"},
    {"frontier_max", &Row::frontier_max, "cells", "The width of the widest one"},
    {"grid_hash", &Row::grid_hash, "", "A hash of the grid's size, cells and costs"},
    {"host", &Row::host, "", "The name of the machine that measured the row"},
    {"machine", &Row::machine, "",
     "Its processor model and cores, and its hardware threads if there are more of those"},
    {"control_speedup", &Row::control_speedup, "",
     "What a pure compute loop gained from the run's threads, up to one for each of the fastest cores, "
     "shortly before the case"},
    {"set", &Row::set, "", "The folder that holds the map, or the generator's name", always},
    {"attempt", &Row::attempt, "",
     "Counted from 0. Of a case's attempts, the highest one that has all its rows counts.", always},
    {"case_rows", &Row::case_rows, "", "How many rows the case has: one for each query", always},
    {"timing", &Row::timing, "", "`cold` or `warm`", always},
    {"skip_cause", &Row::skip_cause, "",
     "Why a row is `skipped`: `bad_query` (no solver can be asked it), `unsupported` (the solver lacks these "
     "moves, this task or costs), `declined` (it refused this grid or query) or `after_timeout`"},
    {"memory_bytes", &Row::memory_bytes, "bytes",
     "The solver's peak over building its index, the preparation and all the queries, however it got the "
     "memory"},
    {"prepare_cpu_s", &Row::prepare_cpu_s, "s", "The part of `cpu_s` that is the preparation's", if_ok},
    {"extra_cpu_s", &Row::extra_cpu_s, "s",
     "Processor time that the case used beyond its threads or between its timed stages; empty if none was "
     "noticed"},
    {"yardstick_s", &Row::yardstick_s, "s",
     "The time of a fixed workload on as many threads, straight after the case"},
    {"prepare_work", &Row::prepare_work, "steps",
     "As `work`, for the case's one preparation. Every row of the case repeats it."},
    {"prepare_span", &Row::prepare_span, "steps",
     "Those of the preparation's steps that are on the critical path"},
    {"bucket", &Row::bucket, "", "The scenario row's bucket: queries of like length share one"},
    {"solver_name", &Row::solver_name, "", "The solver without its parameters"},
    {"generator", &Row::generator, "", "The generator without its parameters; empty for a file"},
    {"base_size", &Row::base_size, "",
     "Under weak scaling, the size for one thread from which this one grew"},
    {"build_s", &Row::build_s, "s",
     "Wall time of building the solver's index; empty if it has none. It is one sample, which every row that "
     "uses that index repeats."},
    {"build_cpu_s", &Row::build_cpu_s, "s", "Processor time of that building"},
    {"index_bytes", &Row::index_bytes, "bytes", "The size of the index's files"},
    {"pipe_s", &Row::pipe_s, "s",
     "For an outside program, the part of `search_s` that went to the pipe and to reading its answer"},
    {"notes", &Row::notes, "", "What was guessed in reading the map's file, and what looked doubtful"},
    {"disturbance", &Row::disturbance, "",
     "`load` if the case's threads waited for a processor for over a fifth of its time, or `throttled` if a "
     "processor quota held it up"},
    {"teardown_s", &Row::teardown_s, "s",
     "Wall time of freeing the solver after the case's last query. Every row of the case repeats it. An "
     "outside program has none."},
    {"turn", &Row::turn, "",
     "How many queries the solver had been asked before this one, since its preparation"},
    {"measured_at", &Row::measured_at, "s", "When the case ended, in seconds since 1970 (UTC)"},
    {"task", &Row::task, "", "`path`, `nearest` or `field`"},
    {"step_cost", &Row::step_cost, "", "`enter` or `mean`; empty if the grid has no costs"},
    {"reached", &Row::reached, "cells", "How many cells of a field have a distance"},
    {"counted_in", &Row::counted_in, "",
     "The repetition whose untimed run gave this row's memory and counts"},
    {"counted_s", &Row::counted_s, "s", "Wall time of this query's search in that run, with the counting"},
    {"imbalance", &Row::imbalance, "",
     "The busiest thread's expansions over the mean of the case's threads; empty on one thread, or if one "
     "thread gave the sum of all"},
    {"load", &Row::load, "",
     "How many of the run's processors other programs kept busy, over the half second or more before the "
     "case ended"},
    {"startup_bytes", &Row::startup_bytes, "bytes",
     "For an outside program, the part of `memory_bytes` that it held before it had the grid"},
});

constexpr auto counter_kinds = std::to_array<Column>({
    {"count.", &Row::length, "", "A solver's own counter"},
    {"time.", &Row::length, "s", "A solver's own phase, summed over its threads"},
    {"perf.", &Row::length, "", "The kernel's count of an event"},
});

const Column* kind_of_counter(std::string_view name) {
  const auto* kind = std::find_if(counter_kinds.begin(), counter_kinds.end(),
                                  [&](const Column& column) { return name.starts_with(column.name); });
  return kind == counter_kinds.end() ? nullptr : kind;
}

constexpr std::array type_names{"text", "text", "integer", "integer", "number"};
static_assert(type_names.size() == std::variant_size_v<Column::Field>);

Json describe(const Column& column) {
  return {{"name", column.name},
          {"type", type_names[column.field.index()]},
          {"required", column.needed == always},
          {"unit", column.unit},
          {"meaning", column.meaning}};
}

}  // namespace

bool is_counter(std::string_view name) { return kind_of_counter(name) != nullptr; }

Columns all_columns() { return columns; }

Columns columns_of(const Json& manifest) {
  std::size_t count = 0;
  for (const Json& described : manifest.at("columns")) {
    const std::string name = described.at("name");
    if (is_counter(name)) break;
    if (count == columns.size() || columns[count++].name != name)
      fail("{} is no column that this mazebench has in that place; upgrade mazebench", in_quotes(name));
  }
  if (count == 0) fail("the manifest is damaged: it has no columns");
  return all_columns().first(count);
}

Json describe_columns(Columns own, const std::set<std::string>& counters) {
  Json list = Json::array();
  for (const Column& column : own) list.push_back(describe(column));
  for (const std::string& name : counters) {
    list.push_back(describe(*kind_of_counter(name)));
    list.back()["name"] = name;
  }
  return list;
}

}  // namespace mazebench::bench
