// What the numbers of an array mean, where they are not just 0 and 1.
#pragma once

#include "mazebench/grid/readers/text/legend.hpp"

namespace mazebench::readers {

// Whether it has such numbers, and no characters but marker letters.
bool holds_values(const Census& census);

struct ValueLegend {
  Legend legend;
  Symbols walls;
  Symbols floors;
  // No convention says which of the two values is the wall.
  bool may_be_swapped = false;
};

// Leaves --invert to the caller. Throws InputError for a grid of costs.
ValueLegend read_values(const Census& census, const ReadOptions& options);

}  // namespace mazebench::readers
