// Settings of the form LABEL=VALUE, whose label may have parameters: "mine:weight=2=./solver".
#pragma once

#include <string_view>

namespace mazebench::bench {

// The place of the = that ends the label, or npos.
inline std::size_t end_of_label(std::string_view text) {
  std::size_t end = text.find_first_of(":=");
  while (end != std::string_view::npos && text[end] == ':') {
    end = text.find('=', end);
    if (end != std::string_view::npos) end = text.find_first_of(":=", end + 1);
  }
  return end;
}

// Throws InputError, with the form that was `expected`, unless the text begins with a label.
std::string_view parse_label(std::string_view text, std::string_view expected);

}  // namespace mazebench::bench
