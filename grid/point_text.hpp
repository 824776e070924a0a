#pragma once

#include "mazebench/common/text.hpp"
#include "mazebench/grid/grid.hpp"

namespace mazebench::inline grid {

// As users type it: "3,4".
inline std::string to_string(Point point) { return fmt::format("{},{}", point.x, point.y); }

}  // namespace mazebench::inline grid
