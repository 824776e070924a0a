#include "mazebench/bench/plan/toml_nesting.hpp"

#include <algorithm>
#include <vector>

#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

// The place after the string that begins at `at`. One that is not closed is for the parser to report.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const bool has_lines = text.substr(at, 3) == std::string(3, quote);
  const std::string_view closer = text.substr(at, has_lines ? 3 : 1);
  for (at += closer.size(); at < text.size() && (has_lines || text[at] != '\n'); ++at) {
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (text.substr(at).starts_with(closer)) {
      // Up to two quotes before the closing three belong to the string.
      return has_lines ? std::min({text.size(), text.find_first_not_of(quote, at), at + 5}) : at + 1;
    }
  }
  return at;
}

}  // namespace

void check_toml_nesting(std::string_view text) {
  constexpr std::size_t max_nesting = 64;
  // The depth at which each open bracket's items begin.
  std::vector<std::size_t> open{0};
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '[' || c == '{') open.push_back(++depth);
    if ((c == ']' || c == '}') && open.size() > 1) open.pop_back();
    if (c == ',' || c == '\n') depth = open.back();
    if (c == '.') ++depth;
    if (depth > max_nesting)
      fail("line {}: nested past the limit of {}", 1 + std::count(text.begin(), text.begin() + at, '\n'),
           max_nesting);
    at = c == '#' ? text.find('\n', at) : c == '"' || c == '\'' ? end_of_string(text, at) : at + 1;
  }
}

}  // namespace mazebench::bench
