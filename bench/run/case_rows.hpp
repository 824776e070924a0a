// Fills in the columns of a row.
#pragma once

#include "mazebench/bench/measure/supervisor.hpp"
#include "mazebench/bench/run/study.hpp"
#include "mazebench/bench/store/row.hpp"
#include "mazebench/bench/verify/structure.hpp"

namespace mazebench::bench {

enum class SkipCause : std::uint8_t { bad_query, unsupported, declined, after_timeout };

struct Skip {
  SkipCause cause;
  std::string reason;
  std::string disturbance{};  // of the time-out that caused it
};

// A row with what all of an instance's rows share. There is no structure if no query can be asked.
Row instance_columns(const Sweep& sweep, const Instance& instance, const GridProblem& problem,
                     const std::string& hash, const std::optional<Structure>& structure);

// That row with the case and the query.
Row query_columns(Row row, const Case& which, const std::string& solver_name, const PlannedQuery& query);

// What only some tasks have. It comes after `add_outcome`.
void add_answer(Row& row, const GridProblem& problem, Answer answer);

// One of these two completes it.
void add_skip(Row& row, const Skip& skip);
void add_outcome(Row& row, const Outcome& timed, const Outcome& counted, const CaseFigures& figures,
                 std::string_view remark);

}  // namespace mazebench::bench
