// Text as editors really save it: UTF-8, or UTF-16 with a byte-order mark, and any line ending.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mazebench::inline common {

struct Line {
  std::size_t number;  // from 1
  std::string_view text;
};
using Lines = std::vector<Line>;

// Takes the place of bytes that are no UTF-8.
inline constexpr char32_t undecoded_character = 0xfffd;

// UTF-8 without a byte-order mark. The result views `bytes` or `storage`. Throws InputError.
std::string_view decode_text(std::string_view bytes, std::string& storage);

// Leaves out empty lines, and lines of blanks before the first and after the last other line.
Lines split_lines(std::string_view text, std::size_t first_number = 1);

// Takes one character off the front.
char32_t take_character(std::string_view& text);
std::u32string to_characters(std::string_view text);
std::string to_utf8(char32_t character);

}  // namespace mazebench::inline common
