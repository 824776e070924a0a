// One line of runs.jsonl.
#pragma once

#include <functional>

#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/verify/verifier.hpp"

namespace mazebench {

// The rows of one attempt at one case, a row for each query. A row takes 6 KB and a case may have a million,
// so each is made only when it is needed.
struct CaseRows {
  // The same rows, each of which goes through the step as it is made.
  CaseRows through(std::function<void(Json&)> step) const;

  std::size_t count;
  std::function<Json(std::size_t)> make;
};

// Every column in order, each null.
const Json& empty_row();

// Throws InputError if the line is no row of this format.
Json parse_row(std::string_view line, int format);

// What makes a case the one that it is.
std::uint64_t case_key(std::string_view instance, std::string_view scenario, std::string_view solver,
                       int threads, int repetition);
std::uint64_t case_key(const Json& row);

// A whole number where it is one, and null for no path.
Json length_of(Answer answer);

// Empty for null, and for a column that the row's format lacks.
std::string text_of(const Json& row, const char* column);
std::optional<double> number_of(const Json& row, const char* column);

inline double cells_of(const Json& row) { return row["width"].get<double>() * row["height"].get<double>(); }

}  // namespace mazebench
