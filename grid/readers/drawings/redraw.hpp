// Other styles of wall drawing, turned into the one with + - and |. Each gives nothing for a style that is
// not its own. A row keeps the number of the line that it comes from.
#pragma once

#include <optional>

#include "mazebench/common/lines.hpp"

namespace mazebench::readers {

struct DrawnLine {
  std::size_t number;
  std::string text;
};
using Drawing = std::vector<DrawnLine>;

// Box-drawing characters, with or without a line of text for the rooms.
std::optional<Drawing> redraw_boxes(const Lines& rows);
// |_|_ _|
std::optional<Drawing> redraw_underscores(const Lines& rows);
// Two lines of text for each row of rooms.
std::optional<Drawing> redraw_tall_rooms(const Lines& rows);
// Dashes and bars, with blanks or dots for the posts.
std::optional<Drawing> redraw_posts(const Lines& rows);

}  // namespace mazebench::readers
