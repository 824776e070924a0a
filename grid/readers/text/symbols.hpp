// What a file holds for one cell: a character, a number or a truth value.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mazebench::readers {

// A character is its code point, and so are the numbers 0 to 9. Another number is its bits as a float, which
// lie above all code points.
using Symbol = char32_t;
using Symbols = std::u32string;

inline constexpr Symbol false_symbol = 0x110000;
inline constexpr Symbol true_symbol = 0x110001;

Symbol symbol_of_number(double number);
// False and true are 0 and 1.
std::optional<double> number_of(Symbol symbol);
// Of one character, a number, or a word such as "True" or "wall".
std::optional<Symbol> symbol_of_word(std::string_view word);

inline bool among(Symbol symbol, std::u32string_view set) {
  return set.find(symbol) != std::u32string_view::npos;
}

// For a message. A long list is cut.
std::string shown(Symbol symbol);
std::string shown(const Symbols& symbols);

}  // namespace mazebench::readers
