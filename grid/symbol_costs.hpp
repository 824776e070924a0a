// What --costs says: that a file's numbers are its costs, or what each of its symbols costs.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace mazebench::inline grid {

inline constexpr std::string_view costs_are_values = "values";

// Infinite for a wall.
using SymbolCosts = std::map<std::string, double, std::less<>>;

// From "A=1,B=2.5". Throws InputError.
SymbolCosts parse_symbol_costs(std::string_view table);

bool names_cost_file(std::string_view text);

// For ReadOptions::costs. A file of lines "SYMBOL COST" becomes a table, so that a manifest holds the costs
// themselves. Throws InputError.
std::string resolve_costs(std::string_view text);

}  // namespace mazebench::inline grid
