// From rows of symbols to a maze: the stage that text, literals and binary arrays share.
#pragma once

#include "mazebench/grid/readers/text/legend.hpp"

namespace mazebench::readers {

// A row is made again for each pass, so that a large file is never held as symbols.
struct CellRows {
  std::int64_t width;
  std::int64_t height;
  // The cells that a short row lacks are wall.
  std::function<Symbols(int y)> row;
};

// For a file that has no lines.
Census census_of(const CellRows& rows);

Maze maze_of_cells(const CellRows& rows, const Census& census, const ReadOptions& options);

}  // namespace mazebench::readers
