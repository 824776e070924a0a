// One line of runs.jsonl. docs/results.md describes the columns.
#pragma once

#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/verify/verifier.hpp"

namespace mazebench {

// Every column in order, each null.
const Json& empty_row();

// Throws InputError if the line is no row.
Json parse_row(std::string_view line);

// What makes a row the measurement that it is. No two rows of a folder share it.
std::uint64_t row_key(std::string_view instance, std::string_view scenario, std::int64_t query,
                      std::string_view solver, int threads, int repetition);
std::uint64_t row_key(const Json& row);

// A whole number where it is one, and null for no path.
Json length_of(Answer answer);

// Empty for null.
std::string text_of(const Json& row, const char* column);

inline double cells_of(const Json& row) { return row["width"].get<double>() * row["height"].get<double>(); }

}  // namespace mazebench
