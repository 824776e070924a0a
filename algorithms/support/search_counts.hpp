// What every best-first solver counts, under the same names.
#pragma once

#include <cstdint>

namespace mazebench::inline algorithms {

// AnyProbe is Probe or NoProbe. The sums go to the probe when the search ends.
template <class AnyProbe>
class SearchCounts {
 public:
  class Sum {
   public:
    void operator+=([[maybe_unused]] std::uint64_t amount) {
      if constexpr (AnyProbe::counts) value_ += amount;
    }
    std::uint64_t value() const { return value_; }

   private:
    std::uint64_t value_ = 0;
  };

  // In the queue.
  std::uint64_t waiting() const { return pushes.value() - pops.value(); }

  void report(AnyProbe& probe) const {
    probe.count("generated", generated.value());
    probe.count("pushes", pushes.value());
    probe.count("pops", pops.value());
    probe.count("reexpanded", reexpanded.value());
  }

  Sum generated;  // successors, whether or not they improve on what is known
  Sum pushes;
  Sum pops;
  Sum reexpanded;
};

}  // namespace mazebench::inline algorithms
