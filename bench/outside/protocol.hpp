// The lines that an outside program writes. docs/any-language.md describes them.
#pragma once

#include <cmath>

#include "mazebench/grid/parameters.hpp"
#include "mazebench/grid/problem.hpp"

namespace mazebench::bench {

struct Promises {
  double bound = HUGE_VAL;
  bool parallel = false;
  std::vector<Moves> moves{Moves::four, Moves::eight};
  bool costs = false;
  std::vector<TaskKind> tasks{TaskKind::path};
  std::vector<Parameter> defaults{};
};

struct CountLine {
  std::string_view name;
  double amount;
};

// One that nothing declares: its value is a number, true or false, or else a word.
Parameter parameter_of(std::string_view name_and_value);

// Each throws InputError, which quotes the line and says what was expected.
Promises parse_greeting(std::string_view line);
// Nothing if it is a line of another kind.
std::optional<CountLine> parse_count_line(std::string_view line);
// Nothing if it is ready, and else its reason to decline.
std::optional<std::string> parse_readiness(std::string_view line);
// The line that says that a field is in its file.
void parse_field_answer(std::string_view line);

// The cells between turning points are filled in, as walk_to does.
Path parse_answer(std::string_view line, std::size_t most_cells);

}  // namespace mazebench::bench
