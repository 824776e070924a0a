// What a case's rows add up to. scripts/mazebench/statistics/cases.py does the same, and a test holds them
// together.
#pragma once

#include <map>
#include <vector>

#include "mazebench/bench/store/row.hpp"

namespace mazebench::bench {

using StatusCounts = std::map<std::string, std::size_t>;

struct CaseTotals {
  // For the columns that all rows share. It is the first that is `ok`, if there is one.
  Row sample{};
  std::size_t rows = 0;
  StatusCounts statuses{};
  bool used_extra_cpu = false;

  // The queries that a solver can be asked at all, and the numbers of those that have no `ok` row.
  std::size_t queries = 0;
  std::vector<std::int64_t> unsolved{};
  StatusCounts failures{};  // of those

  // The rest is of use only if all are solved.
  double prepare_s = 0;
  double search_s = 0;  // the mean
  // Building, the preparation, all searches and the teardown, over the queries: it does not matter where a
  // solver books its work.
  double total_s = 0;
  double cpu_s = 0;  // in the same way
  Row::Whole memory_bytes{};
  Row::Whole heap_bytes{};
  Row::Whole stack_bytes{};

  bool is_solved() const { return queries > 0 && unsolved.empty(); }
};

CaseTotals totals_of(const CaseRows& rows);

}  // namespace mazebench::bench
