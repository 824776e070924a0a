// Finding the rows of a maze among the lines of a text file.
#pragma once

#include "mazebench/grid/formats/lines.hpp"
#include "mazebench/grid/maze_file.hpp"

namespace mazebench {

// Leaves out the titles above and the text below.
Lines without_prose(const Lines& lines, const ReadOptions& options);

struct SizeLine {
  Line line;
  std::vector<std::int64_t> numbers;

  // Throws unless the numbers are the width and the height, in either order.
  void check(std::int64_t width, std::int64_t height) const;
};

// Takes a line such as "21 21" off the top of the rows.
std::optional<SizeLine> take_size_line(Lines& rows);

// The innermost groups of a matrix in brackets or braces, or nothing if the text is no such matrix.
std::optional<Lines> bracketed_rows(const Lines& lines);

}  // namespace mazebench
