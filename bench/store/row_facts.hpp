// The little that the record's index needs of a row. A resume reads it from millions of lines.
#pragma once

#include <set>

#include "mazebench/bench/store/row.hpp"
#include "mazebench/bench/trial/status.hpp"

namespace mazebench {

struct RowFacts {
  std::uint64_t case_key;
  std::uint64_t query;
  std::int64_t attempt;   // 0 in format 1
  std::size_t case_rows;  // the same
  Troubles troubles;
  std::uint64_t machine;  // a hash of its kind
  double measured_at;     // tells two measurements of a case apart; 0 if the row lacks it
};

// Each adds the columns of the row's own counters to the set.
RowFacts facts_of(const Json& row, int format, std::set<std::string>& counters);
// Throws InputError as parse_row does.
RowFacts facts_of_line(std::string_view line, int format, std::set<std::string>& counters);

std::uint64_t machine_hash(std::string_view kind);

}  // namespace mazebench
