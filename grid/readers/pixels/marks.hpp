// The spots of colour that mark a picture's start and goal.
#pragma once

#include "mazebench/grid/readers/pixels/palette.hpp"

namespace mazebench::readers {

struct Mark {
  Box bounds{};  // empty if there is no such mark
  Colour colour = black;
};

struct Marks {
  Colours colours() const;

  Mark start{};
  Mark goal{};
};

// Green is the start and red the goal. Other colours count only if the picture has just two spots.
Marks find_marks(const Image& image, const Palette& palette, Colours walls);

}  // namespace mazebench::readers
