// What lies round a maze's outer wall, and the gaps in that wall.
#pragma once

#include "mazebench/grid/runs.hpp"

namespace mazebench::readers {

// The usual distance between two walls, in pixels.
int corridor_width(const Grid& floor);

struct Outline {
  Grid floor;  // without the margin
  Box bounds;  // of the maze
  std::vector<Path> openings{};
};

// Nothing unless floor surrounds a nearly closed wall that has further walls inside it. Open ground with
// obstacles has no margin.
std::optional<Outline> trim_margin(const Grid& floor);

// The two gaps of a maze whose outer wall runs along the box's sides, however many pixels wide they are.
// None if it has another number of them.
std::vector<Path> two_gaps(const Grid& floor, Box box);

}  // namespace mazebench::readers
