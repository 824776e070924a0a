#include "mazebench/grid/readers/text/symbols.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <map>

#include "mazebench/common/lines.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::readers {

Symbol symbol_of_number(double number) {
  if (std::isnan(number)) return std::bit_cast<Symbol>(NAN);
  if (number >= 0 && number <= 9 && number == static_cast<int>(number))
    return U'0' + static_cast<int>(number);
  const double size = std::isinf(number) ? number : std::clamp<double>(std::abs(number), FLT_MIN, FLT_MAX);
  return std::bit_cast<Symbol>(static_cast<float>(std::copysign(size, number)));
}

std::optional<double> number_of(Symbol symbol) {
  if (symbol >= U'0' && symbol <= U'9') return symbol - U'0';
  if (symbol == false_symbol || symbol == true_symbol) return symbol - false_symbol;
  if (symbol >= std::bit_cast<Symbol>(FLT_MIN)) return std::bit_cast<float>(symbol);
  return std::nullopt;
}

std::optional<Symbol> symbol_of_word(std::string_view word) {
  if (word.empty()) return U' ';
  std::string_view rest = word;
  if (const Symbol character = take_character(rest); rest.empty() || rest == "\ufe0f") return character;
  // "1.0" is a cell, but "001" and "1011" are several.
  const bool are_bits =
      word.find_first_not_of("01") == std::string_view::npos && (word[0] == '0' || word.size() > 5);
  if (const auto number = to_real(word); number && !are_bits) return symbol_of_number(*number);
  static const std::map<std::string, Symbol> words = [] {
    const std::map<Symbol, std::string_view> meanings{
        {true_symbol, "true"},
        {false_symbol, "false"},
        {symbol_of_number(HUGE_VAL), "inf infinity np.inf numpy.inf math.inf"},
        {symbol_of_number(-HUGE_VAL), "-inf -infinity -np.inf"},
        {symbol_of_number(NAN), "nan np.nan na null none"},
        {U'#', "wall block blocked obstacle"},
        {U'.', "floor free open empty path space passage"},
        {U'S', "start entrance"},
        {U'G', "goal end exit finish target"}};
    std::map<std::string, Symbol> all;
    for (const auto& [symbol, names] : meanings) {
      for (const std::string_view name : split_words(names)) all.emplace(name, symbol);
    }
    return all;
  }();
  const auto known = words.find(lower_case(word.substr(0, 16)));
  return known == words.end() ? std::nullopt : std::optional(known->second);
}

std::string shown(Symbol symbol) {
  if (symbol == false_symbol || symbol == true_symbol) return symbol == true_symbol ? "True" : "False";
  const std::optional<double> number = number_of(symbol);
  return number ? fmt::format("{}", static_cast<float>(*number)) : in_quotes(to_utf8(symbol));
}

std::string shown(const Symbols& symbols) {
  constexpr std::size_t most = 8;
  std::string text;
  for (std::size_t i = 0; i < std::min(most, symbols.size()); ++i)
    text.append(i == 0 ? "" : i + 1 == symbols.size() ? " and " : ", ").append(shown(symbols[i]));
  return symbols.size() > most ? text + " and more" : text;
}

}  // namespace mazebench::readers
