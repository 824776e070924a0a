// The table that ends a run: solvers against families, the fastest first. One family has room for more
// figures.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <ostream>

#include "mazebench/bench/store/case_totals.hpp"

namespace mazebench::bench {

std::string format_counts(const StatusCounts& counts);

struct Overview {
  using Contestant = std::pair<std::string, int>;  // a solver and its threads
  enum Figure : std::uint8_t { total, prepare, search, heap, stack, memory, build, index, figure_count };

  struct Cell {
    std::array<double, figure_count> figures{};  // not finite where there is none
    std::size_t solved = 0;
    StatusCounts failures;
    bool has_more_threads_than_cores = false;
    bool used_extra_cpu = false;
  };

  struct Column {
    std::string title;
    std::string timing;
    Row::Whole lone_seed;
    std::size_t problems;
    bool has_many_queries;
    std::map<Contestant, Cell> cells{};
    std::function<double(const Contestant& one, const Contestant& than)> times_faster{};
  };

  void print(std::ostream& out) const;

  std::vector<Column> columns;
};

}  // namespace mazebench::bench
