// The ends that a picture shows: its marks, and the gaps in its outer wall.
#pragma once

#include "mazebench/grid/readers/pixels/marks.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench::readers {

// For a maze that has no margin of floor. Returns its box, which leaves out a dark margin of another colour.
Box find_gaps(Maze& maze, const Image& image);

void add_marks(Maze& maze, const Marks& marks, const ReadOptions& options);
void note_large_marks(const Grid& floor, const Marks& marks, const ReadOptions& options);
// A mark in the margin points at the nearest gap.
void move_marks_onto_floor(Maze& maze);

}  // namespace mazebench::readers
