// The start and the goal that stand beside an array, as in `start = (1, 3)` or `"goal": {"x": 7, "y": 1}`.
#pragma once

#include "mazebench/grid/maze_file.hpp"
#include "mazebench/grid/readers/arrays/literal_scan.hpp"

namespace mazebench::readers {

// Marks in the array itself come first.
void add_ends_beside(Maze& maze, const Literals& literals, const ReadOptions& options);

}  // namespace mazebench::readers
