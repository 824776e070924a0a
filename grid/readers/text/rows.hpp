// Finding the rows of a maze among the lines of a text file.
#pragma once

#include "mazebench/common/lines.hpp"
#include "mazebench/grid/maze_file.hpp"

namespace mazebench::readers {

struct SizeLine {
  Line line;
  std::vector<std::int64_t> numbers;

  // Throws unless the numbers are the width and the height, in either order, in cells or in rooms.
  void check(std::int64_t width, std::int64_t height) const;
};

struct Body {
  Lines rows;
  std::optional<SizeLine> size;  // such as "21 21"
};

// Leaves out the titles, comments and lines of numbers above and below. Throws InputError if no row is left,
// or if text parts the rows.
Body find_body(const Lines& lines, const ReadOptions& options);

// Throws InputError if blank lines part the rows into mazes.
void check_one_maze(const Lines& rows, const ReadOptions& options);

[[noreturn]] void fail_several_mazes(std::size_t line);

}  // namespace mazebench::readers
