// The changes that the shared parameters make to a finished maze.
#pragma once

#include "mazebench/grid/grid.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::generators {

// Opens walls at dead ends until that share of them is gone.
void braid(Grid& maze, double share, Random& random);

// The same maze with passages `corridor` cells wide. Walls stay one cell thick.
Grid widen(const Grid& thin, int corridor, int width, int height);

// Opens that share of the wall cells inside the border, each as likely as any other.
void open_holes(Grid& grid, double share, Random& random);

// Closes all eight neighbours of the goal, so that no movement rule reaches it.
void wall_in_goal(Grid& grid, Query ends);

}  // namespace mazebench::generators
