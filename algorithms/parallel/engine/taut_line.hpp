// Returns the corners of the shortest line through a winding passage of rectangles: a string pulled taut.
//
// In a passage without islands that one line is shortest by every measure of distance at once, so it serves
// moves 8 and octile alike. It is found with a funnel, in one pass over the doorways.
//
// D. T. Lee and F. P. Preparata, "Euclidean shortest paths in the presence of rectilinear barriers", Networks
// 14 (1984); J. Hershberger and J. Snoeyink, "Computing minimum length paths of a given homotopy class",
// Computational Geometry 4 (1994).
#pragma once

#include "mazebench/algorithms/parallel/engine/pillars.hpp"

namespace mazebench::inline algorithms {

// The trail leads through the grid's bands from the start's to the goal's, and enters none twice. The first
// corner is the start and the last is the goal. Under moves 8 the line may cut the corner of a pillar.
std::vector<Point> taut_line(const BandGrid& grid, NodeLayout rooms, Moves moves, Query query,
                             std::span<const std::uint8_t> trail);

}  // namespace mazebench::inline algorithms
