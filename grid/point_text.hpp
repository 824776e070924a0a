#pragma once

#include "mazebench/common/text.hpp"
#include "mazebench/grid/grid.hpp"

namespace mazebench::inline grid {

// As users type it: "3,4".
inline std::string to_string(Point point) { return fmt::format("{},{}", point.x, point.y); }

// Throws InputError.
inline Point parse_point(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  const auto x = to_integer<int>(trim(parts.front()));
  const auto y = to_integer<int>(trim(parts.back()));
  if (parts.size() != 2 || !x || !y) fail("a point is X,Y, not {}", in_quotes(text));
  return {*x, *y};
}

}  // namespace mazebench::inline grid
