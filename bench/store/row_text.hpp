// A row as a line of runs.jsonl, and as one of runs.csv.
#pragma once

#include "mazebench/bench/store/columns.hpp"

namespace mazebench::bench {

// Throws InputError if the line is no row with these columns.
Row parse_row(std::string_view line, Columns columns);
std::string json_line(const Row& row, Columns columns);

std::string csv_header(Columns columns, const std::set<std::string>& counters);
std::string csv_line(const Row& row, Columns columns, const std::set<std::string>& counters);

}  // namespace mazebench::bench
