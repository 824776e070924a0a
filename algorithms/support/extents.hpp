// The counters `frontier` and `depth`: how wide and how deep a serial search has been at most.
#pragma once

#include <algorithm>
#include <cstdint>

namespace mazebench::inline algorithms {

// AnyProbe is Probe or NoProbe.
template <class AnyProbe>
class Extents {
 public:
  void note([[maybe_unused]] std::uint64_t frontier, [[maybe_unused]] std::uint64_t depth) {
    if constexpr (AnyProbe::counts) {
      frontier_ = std::max(frontier_, frontier);
      depth_ = std::max(depth_, depth);
    }
  }

  // A search that orders cells by costs other than their steps has no levels.
  void report(AnyProbe& probe, bool has_levels = true) const {
    probe.most("frontier", static_cast<double>(frontier_));
    if (has_levels) probe.most("depth", static_cast<double>(depth_));
  }

 private:
  std::uint64_t frontier_ = 0;
  std::uint64_t depth_ = 0;
};

}  // namespace mazebench::inline algorithms
