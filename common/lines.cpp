#include "mazebench/common/lines.hpp"

#include <utf8.h>

#include <algorithm>
#include <bit>

#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::inline common {

std::string_view decode_text(std::string_view bytes, std::string& storage) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    require_memory(2.5 * static_cast<double>(bytes.size()), "decoding it");
    const bool is_swapped = (bytes[0] == '\xfe') == (std::endian::native == std::endian::little);
    std::u16string units(bytes.size() / 2, 0);
    bytes.copy(reinterpret_cast<char*>(units.data()), 2 * units.size());
    for (char16_t& unit : units) unit = is_swapped ? std::rotl<std::uint16_t>(unit, 8) : unit;
    try {
      if (bytes.size() % 2 != 0) throw utf8::not_enough_room();
      utf8::utf16to8(units.begin(), units.end(), std::back_inserter(storage));
    } catch (const utf8::exception&) {
      fail("line {}: the UTF-16 text is damaged or cut off",
           1 + std::count(storage.begin(), storage.end(), '\n'));
    }
    bytes = storage;
  } else if (!utf8::is_valid(bytes.begin(), bytes.end())) {
    utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(storage), undecoded_character);
    bytes = storage;
  }
  if (const std::size_t zero = bytes.find('\0'); zero != std::string_view::npos)
    fail(
        "byte {}: this is no text in UTF-8, or in UTF-16 with a byte-order mark, and no other format that is "
        "read",
        zero + 1);
  return bytes.substr(bytes.starts_with("\ufeff") ? 3 : 0);
}

Lines split_lines(std::string_view text, std::size_t first_number) {
  constexpr std::size_t max_lines = 50'000'000;
  const char ending = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  Lines lines;
  lines.reserve(std::min<std::size_t>(max_lines, std::count(text.begin(), text.end(), ending) + 1));
  for (std::size_t number = first_number; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find(ending));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    while (line.ends_with('\r')) line.remove_suffix(1);
    if (line.empty() || (lines.empty() && trim(line).empty())) continue;
    if (lines.size() == max_lines) fail("line {}: the file is past the limit of {} lines", number, max_lines);
    lines.push_back({number, line});
  }
  while (!lines.empty() && trim(lines.back().text).empty()) lines.pop_back();
  return lines;
}

char32_t take_character(std::string_view& text) {
  const char* next = text.data();
  try {
    const char32_t character = utf8::next(next, text.data() + text.size());
    text.remove_prefix(next - text.data());
    return character;
  } catch (const utf8::exception&) {
    text.remove_prefix(1);
    return undecoded_character;
  }
}

std::u32string to_characters(std::string_view text) {
  std::u32string characters;
  constexpr char32_t emoji_style = 0xfe0f;
  while (!text.empty()) {
    if (const char32_t character = take_character(text); character != emoji_style) characters += character;
  }
  return characters;
}

std::string to_utf8(char32_t character) {
  std::string bytes;
  utf8::unchecked::append(character, std::back_inserter(bytes));
  return bytes;
}

}  // namespace mazebench::inline common
