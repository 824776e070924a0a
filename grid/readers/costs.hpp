// Files in which each cell has a cost. The user has said so, and little is left to guess.
#pragma once

#include <functional>
#include <variant>

#include "mazebench/common/lines.hpp"
#include "mazebench/grid/image.hpp"
#include "mazebench/grid/maze_file.hpp"

namespace mazebench::readers {

// A number, or the text of a cell.
using CostCell = std::variant<double, std::string_view>;

struct CostRows {
  std::int64_t width;
  std::int64_t height;
  std::function<void(int y, std::vector<CostCell>& row)> fill;  // appends the row's cells
  std::function<std::string(Point)> place_of = {};              // by default its row and column
};

Maze maze_of_costs(const CostRows& rows, const ReadOptions& options);

Maze costs_of_picture(const Image& image, const ReadOptions& options);

// Each character is a cell.
Maze costs_of_characters(const Lines& rows, const ReadOptions& options);

// Rows of values or of characters.
Maze costs_of_lines(Lines lines, const ReadOptions& options);

}  // namespace mazebench::readers
