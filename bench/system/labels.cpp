#include "mazebench/bench/system/labels.hpp"

#include "mazebench/common/text.hpp"

namespace mazebench::bench {

std::string_view parse_label(std::string_view text, std::string_view expected) {
  const std::string_view label = text.substr(0, end_of_label(text));
  const std::vector<std::string_view> pieces = split(label, ':');
  const auto is_parameter = [](std::string_view piece) {
    return piece.find('=') != std::string_view::npos && !piece.starts_with('=') && !piece.ends_with('=');
  };
  if (label.size() == text.size() || pieces[0].empty() ||
      label.find_first_of("@,/ \t\n") != std::string_view::npos ||
      !std::all_of(pieces.begin() + 1, pieces.end(), is_parameter))
    fail("expected {}, with no blank or any of @,/ in the name, and a colon only before KEY=VALUE, not {}",
         expected, in_quotes(text));
  return label;
}

}  // namespace mazebench::bench
