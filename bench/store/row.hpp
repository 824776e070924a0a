// One query of one measurement. columns.cpp says what each field means.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "mazebench/bench/trial/status.hpp"

namespace mazebench::bench {

// What was not measured is an empty text or number.
struct Row {
  using Whole = std::optional<std::int64_t>;
  using Number = std::optional<double>;

  // The instance
  std::string instance, family, set, generator;
  std::int64_t width = 0, height = 0;
  std::string base_size;
  Whole seed;
  std::string scenario, notes, grid_hash, moves, step_cost, task;
  // Its structure
  Whole open_cells, dead_ends, loops, bfs_levels, frontier_max;
  Number frontier_mean;
  // The query
  std::int64_t query = 0;
  Whole start_x, start_y, goal_x, goal_y, bucket;
  Number optimal_length, published_length;
  // The case
  std::string solver, solver_name;
  std::int64_t threads = 0, repetition = 0, attempt = 0, case_rows = 0;
  std::string timing, host, machine;
  Number measured_at, control_speedup, load;
  // What became of the query
  Status status = Status::ok;
  std::string reason, skip_cause, disturbance;
  Number length;
  Whole reached, turn;
  // Times
  Whole iterations;
  Number prepare_s, search_s, teardown_s, build_s, pipe_s, yardstick_s, cpu_s, prepare_cpu_s, build_cpu_s,
      extra_cpu_s;
  // Memory
  Whole memory_bytes, heap_bytes, stack_bytes, rss_bytes, path_bytes, index_bytes, startup_bytes;
  // Counts
  Whole expanded, work, span, prepare_work, prepare_span;
  Whole counted_in;
  Number counted_s, imbalance;
  // The solver's counters and phases and the kernel's events, by the names of their columns.
  std::map<std::string, double> counters;

  std::uint64_t key_of_case() const;
  Troubles troubles() const;
  // Format 1 stored rows one by one, so there a case is whatever rows it has.
  bool is_of_an_attempt() const { return case_rows > 0; }
};

// The rows of one attempt at one case, a row for each query. A case may have a million, so each is made only
// when it is needed.
struct CaseRows {
  // The same rows, each of which goes through the step as it is made.
  CaseRows through(std::function<void(Row&)> step) const;

  std::size_t count;
  std::function<Row(std::size_t)> make;
};

// What makes a case the one that it is.
std::uint64_t case_key(std::string_view instance, std::string_view scenario, std::string_view solver,
                       std::int64_t threads, std::int64_t repetition);
std::uint64_t machine_hash(std::string_view kind);

}  // namespace mazebench::bench
