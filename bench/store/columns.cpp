#include "mazebench/bench/store/columns.hpp"

#include <algorithm>
#include <unordered_map>

namespace mazebench {
namespace {

using enum Column::Type;
using enum Column::Needed;

// New columns go at the end. docs/results.md is made from the meanings.
constexpr auto columns = std::to_array<Column>({
    {"instance", text, "",
     "The maze's name in every run: `GENERATOR/WxH/SEED` with default parameters left out, or `FILE@HASH`. A "
     "copy of a map in a further set is `SET/FILE@HASH`.",
     always},
    {"family", text, "", "The generator as typed, or the map's file name", always},
    {"width", integer, "cells", "The grid's width", always},
    {"height", integer, "cells", "The grid's height", always},
    {"seed", integer, "", "The generator's seed; empty for a file"},
    {"moves", text, "", "The movement rule: `4`, `8` or `octile`", always},
    {"scenario", text, "", "The scenario file's name"},
    {"query", integer, "", "The row of the scenario, or the random query, counted from 0", always},
    {"start_x", integer, "cells", "The start's column"},
    {"start_y", integer, "cells", "The start's row"},
    {"goal_x", integer, "cells", "The goal's column"},
    {"goal_y", integer, "cells", "The goal's row"},
    {"solver", text, "", "The solver as typed", always},
    {"threads", integer, "", "The threads that the case was given", always},
    {"repetition", integer, "", "Counted from 0", always},
    {"status", text, "",
     "`ok`, `wrong`, `timeout`, `out_of_memory`, `stack_overflow`, `crashed` or `skipped`", always},
    {"reason", text, "", "Why the row has its status, for people to read. On an `ok` row it is a remark."},
    {"length", number, "cell widths", "The length of the solver's path; empty where it found none"},
    {"optimal_length", number, "cell widths", "The length of a shortest path; empty where there is none"},
    {"published_length", number, "cell widths", "The length that the scenario file states"},
    {"prepare_s", number, "s",
     "Wall time of the case's one preparation, which loads the index if there is one. Every row of the case "
     "repeats it.",
     if_ok},
    {"search_s", number, "s", "Wall time of this query's search", if_ok},
    {"cpu_s", number, "s",
     "Processor time of all threads and child processes, for the preparation and this search", if_ok},
    {"iterations", integer, "", "How many runs those times are the mean of", if_ok},
    {"heap_bytes", integer, "bytes",
     "The part of `memory_bytes` that came from `malloc`, `new` or `mmap`, leaving out the building of an "
     "index"},
    {"stack_bytes", integer, "bytes", "The part of `memory_bytes` that is the stacks of the case's threads"},
    {"rss_bytes", integer, "bytes",
     "The peak of the solver's process's memory that no file backs, by the kernel's coarse count"},
    {"path_bytes", integer, "bytes",
     "The part of the heap that is this query's path, with any spare capacity"},
    {"expanded", integer, "", "How many cells or nodes the solver says that it processed"},
    {"work", integer, "steps", "For a parallel solver, the elementary steps of the search"},
    {"span", integer, "steps", "Those of the steps that are on the critical path"},
    {"open_cells", integer, "cells", "The grid's open cells"},
    {"dead_ends", integer, "cells", "Open cells with one open side"},
    {"loops", integer, "", "Independent cycles under the run's moves"},
    {"bfs_levels", integer, "", "The levels of a BFS through the largest region, from its first cell"},
    {"frontier_mean", number, "cells", "The mean width of those levels"},
    {"frontier_max", integer, "cells", "The width of the widest one"},
    {"grid_hash", text, "", "A hash of the grid's size and cells"},
    {"host", text, "", "The name of the machine that measured the row"},
    {"machine", text, "", "Its processor model and core count"},
    {"control_speedup", number, "",
     "What a pure compute loop gained from the run's threads, shortly before the case"},
    {"set", text, "", "The folder that holds the map, or the generator's name", always, 2},
    {"attempt", integer, "",
     "Counted from 0. Of a case's attempts, the highest one that has all its rows counts.", always, 2},
    {"case_rows", integer, "", "How many rows the case has: one for each query", always, 2},
    {"timing", text, "", "`cold` or `warm`", always, 2},
    {"skip_cause", text, "",
     "Why a row is `skipped`: `bad_query` (no solver can be asked it), `unsupported` (the solver lacks these "
     "moves), `declined` (it refused this grid) or `after_timeout`",
     never, 2},
    {"memory_bytes", integer, "bytes",
     "The solver's peak over building its index, the preparation and all the queries, however it got the "
     "memory",
     never, 2},
    {"prepare_cpu_s", number, "s", "The part of `cpu_s` that is the preparation's", if_ok, 2},
    {"extra_cpu_s", number, "s",
     "Processor time that the case used beyond its threads or between its timed stages; empty if none was "
     "noticed",
     never, 2},
    {"yardstick_s", number, "s", "The time of a fixed workload on as many threads, straight after the case",
     never, 2},
    {"prepare_work", integer, "steps",
     "As `work`, for the case's one preparation. Every row of the case repeats it.", never, 2},
    {"prepare_span", integer, "steps", "Those of the preparation's steps that are on the critical path",
     never, 2},
    {"bucket", integer, "", "The scenario row's bucket: queries of like length share one", never, 2},
    {"solver_name", text, "", "The solver without its parameters", never, 2},
    {"generator", text, "", "The generator without its parameters; empty for a file", never, 2},
    {"base_size", text, "", "Under weak scaling, the size for one thread from which this one grew", never, 2},
    {"build_s", number, "s",
     "Wall time of building the solver's index; empty if it has none. It is one sample, which every row that "
     "uses that index repeats.",
     never, 2},
    {"build_cpu_s", number, "s", "Processor time of that building", never, 2},
    {"index_bytes", integer, "bytes", "The size of the index's files", never, 2},
    {"pipe_s", number, "s",
     "For an outside program, the part of `search_s` that went to the pipe and to reading its answer", never,
     2},
    {"notes", text, "", "What was guessed in reading the map's file, and what looked doubtful", never, 2},
    {"disturbance", text, "",
     "`load` if the case's threads waited for a processor for over a fifth of its time, or `throttled` if a "
     "processor quota held it up",
     never, 2},
    {"teardown_s", number, "s",
     "Wall time of freeing the solver after the case's last query. Every row of the case repeats it. An "
     "outside program has none.",
     never, 2},
    {"turn", integer, "", "How many queries the solver had been asked before this one, since its preparation",
     never, 2},
    {"measured_at", number, "s", "When the case ended, in seconds since 1970 (UTC)", never, 2},
});
static_assert(columns.size() <= most_columns);

}  // namespace

std::size_t place_of_column(std::string_view name) {
  static const auto places = [] {
    std::unordered_map<std::string_view, std::size_t> by_name;
    for (const Column& column : columns) by_name.emplace(column.name, by_name.size());
    return by_name;
  }();
  return places.at(name);
}

std::span<const Column> columns_of(int format) {
  return {columns.begin(), std::find_if(columns.begin(), columns.end(),
                                        [&](const Column& column) { return column.since_format > format; })};
}

Json describe_columns(const std::set<std::string>& counters) {
  constexpr std::array type_names{"text", "integer", "number"};
  Json list = Json::array();
  std::vector<Column> all(columns.begin(), columns.end());
  for (const std::string& name : counters)
    all.push_back({name.c_str(), integer, "", "A solver's own counter"});
  for (const Column& column : all) {
    list.push_back({{"name", column.name},
                    {"type", type_names[static_cast<std::size_t>(column.type)]},
                    {"required", column.needed == always},
                    {"unit", column.unit},
                    {"meaning", column.meaning}});
  }
  return list;
}

}  // namespace mazebench
