// The competition's point type, for an entry whose sources come without the starter kit's header.
#pragma once

#include <cstdint>

namespace GPPC {

struct xyLoc {
  std::int16_t x;
  std::int16_t y;
};

}  // namespace GPPC
