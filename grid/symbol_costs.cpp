#include "mazebench/grid/symbol_costs.hpp"

#include <cmath>

#include "mazebench/common/files.hpp"
#include "mazebench/common/lines.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/cell_costs.hpp"

namespace mazebench::inline grid {
namespace {

void add_cost(SymbolCosts& costs, std::string_view symbol, std::string_view text) {
  const double cost = lower_case(text) == "inf" ? HUGE_VAL : to_real(text).value_or(0);
  if (cost < CellCosts::least_allowed || (cost > CellCosts::most_allowed && cost < HUGE_VAL))
    fail("the cost of {} must be a number above 0, or inf for a wall, not {}", in_quotes(symbol),
         in_quotes(text));
  if (!costs.emplace(symbol, cost).second) fail("{} has two costs", in_quotes(symbol));
}

SymbolCosts read_symbol_costs(const std::string& file) {
  const std::string bytes = read_file(file, 1 << 20);
  std::string storage;
  SymbolCosts costs;
  for (const Line& line : split_lines(at_place(file, [&] { return decode_text(bytes, storage); }))) {
    const std::vector<std::string_view> words = split_words(line.text);
    // A # is a symbol only where a cost follows it.
    const bool has_cost = words.size() == 2 && (to_real(words[1]) || words[1] == "inf");
    if (words.empty() || (words[0].starts_with('#') && !has_cost)) continue;
    at_place(fmt::format("{}: line {}", file, line.number), [&] {
      if (words.size() != 2) fail("expected a symbol and its cost, not {}", in_quotes(line.text));
      add_cost(costs, words[0], to_real(words[1]) == 0 ? "inf" : words[1]);
    });
  }
  if (costs.empty()) fail("{}: the file has no costs", file);
  return costs;
}

}  // namespace

SymbolCosts parse_symbol_costs(std::string_view table) {
  SymbolCosts costs;
  while (!table.empty()) {
    // The symbol itself may be a comma, an equals sign or a blank.
    const std::size_t equals = table.find('=', 1);
    if (equals == std::string_view::npos) fail("expected SYMBOL=COST, not {}", in_quotes(table));
    const std::string_view symbol = table.substr(0, equals);
    const std::string_view cost = table.substr(equals + 1, table.find(',', equals) - equals - 1);
    add_cost(costs, trim(symbol).empty() ? " " : trim(symbol), trim(cost));
    table.remove_prefix(std::min(table.size(), equals + cost.size() + 2));
  }
  return costs;
}

bool names_cost_file(std::string_view text) {
  const std::size_t equals = text.rfind('=');
  return text != costs_are_values &&
         (equals == std::string_view::npos || text.find('/', equals) != std::string_view::npos);
}

std::string resolve_costs(std::string_view text) {
  if (text == costs_are_values) return std::string(text);
  if (std::error_code none; names_cost_file(text) && !std::filesystem::exists(text, none))
    fail("expected values, a table such as A=1,B=2.5 or a file that holds one, not {}", in_quotes(text));
  std::vector<std::string> entries;
  for (const auto& [symbol, cost] :
       names_cost_file(text) ? read_symbol_costs(std::string(text)) : parse_symbol_costs(text))
    entries.push_back(fmt::format("{}={}", symbol, cost));
  return fmt::format("{}", fmt::join(entries, ","));
}

}  // namespace mazebench::inline grid
