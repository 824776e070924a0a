// What it costs to pass a request and its answer through pipes, when the other side does no work at all.
#pragma once

#include <cstddef>

namespace mazebench::bench {

struct PipeCost {
  // It takes a few milliseconds, with a child process.
  static PipeCost measure();

  double seconds_for(std::size_t bytes) const { return round_trip_s + byte_s * static_cast<double>(bytes); }

  double round_trip_s = 0;
  double byte_s = 0;
};

}  // namespace mazebench::bench
