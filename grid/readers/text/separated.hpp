// Rows whose cells are parted by commas, semicolons, tabs or blanks.
#pragma once

#include "mazebench/common/lines.hpp"
#include "mazebench/grid/maze_file.hpp"
#include "mazebench/grid/readers/text/symbols.hpp"

namespace mazebench::readers {

// Without their quotes.
std::vector<std::string_view> split_values(std::string_view row);

// Throws InputError for a value that is no cell.
Symbols separated_cells(const Line& row);

// The rows of a flat list. The last one may be short.
Lines cut_into_rows(Line list, std::int64_t width);

// Takes off the row of names and the column of numbers that a data frame adds.
void remove_labels(Lines& rows, const ReadOptions& options);

}  // namespace mazebench::readers
