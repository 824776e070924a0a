// Which pixels are floor: the light ones, and those of a colour that is only drawn on the maze.
#pragma once

#include "mazebench/grid/readers/pixels/marks.hpp"

namespace mazebench::readers {

struct Classified {
  Grid floor;
  Marks marks{};
  // Such a map has no margin, tiles or openings.
  bool is_robot_map = false;
};

Classified classify(const Image& image, const ReadOptions& options);

}  // namespace mazebench::readers
