// Signs that a file was misread. Most are notes, since the maze may really be so.
#pragma once

#include "mazebench/grid/maze_file.hpp"

namespace mazebench::readers {

// A thin, nearly closed outer wall lies on the border, and the floor within is all of a piece.
bool is_walled_maze(const Grid& grid);
// Whether its outer wall could as well be open ground round a maze, with walls and floor swapped.
bool may_be_margin(const Grid& grid);

// For two values that could mean either.
bool reads_better_swapped(const Grid& grid);

// Throws InputError for two closed outer walls, one beside or below the other, unless --walls is given.
void refuse_several_mazes(const Grid& grid, const ReadOptions& options);

// Straight lanes of floor through a dense maze, which may be grid lines.
void note_lanes(const Grid& grid, const ReadOptions& options);
void note_doubts(const Grid& grid, const ReadOptions& options);

}  // namespace mazebench::readers
