// Returns the cells of a path, from a trail of steps or from the corners of a line.
//
// A long path takes longer to write than to find, so threads share it. The input is cut into pieces; a first
// pass finds where each piece begins and how many cells it gives, and a second writes them. AnyProbe is Probe
// or NoProbe.
#pragma once

#include "mazebench/algorithms/parallel/engine/band_grid.hpp"

namespace mazebench::inline algorithms {

using Steps = std::span<const std::uint8_t>;

// A cell for each step.
template <class AnyProbe>
Path follow_steps(Point start, Steps steps, AnyProbe& probe);

// The same without the cells at which the steps turn, for moves 8. No two turns may follow each other
// directly.
template <class AnyProbe>
Path cut_corners(Point start, Steps steps, AnyProbe& probe);

// The shortest path under moves 4 through the bands that the steps visit, from the start's to the goal's.
template <class AnyProbe>
Path cross_bands(const BandGrid& grid, Query query, Steps steps, AnyProbe& probe);

// The cells nearest to the straight lines between the corners, by straight and diagonal steps.
template <class AnyProbe>
Path draw_line(std::span<const Point> corners, AnyProbe& probe);

}  // namespace mazebench::inline algorithms
