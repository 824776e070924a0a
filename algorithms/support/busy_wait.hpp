// The parameter `delay`, which stands for a costly expansion, such as a robot's check for collisions.
#pragma once

#include <ctime>

#include "mazebench/grid/parameters.hpp"

namespace mazebench::inline algorithms {

class BusyWait {
 public:
  static Parameter parameter() {
    return {"delay", "microseconds of busy waiting in each expansion", Parameter::Kind::real, 0, 0, 1e6};
  }

  explicit BusyWait(const Parameters& parameters) : microseconds_(parameters.real("delay")) {}

  // By the thread's own clock, or else threads that share a core would wait at the same time.
  void operator()() const {
    if (microseconds_ == 0) return;
    for (const double end = thread_microseconds() + microseconds_; thread_microseconds() < end;) {
    }
  }

 private:
  static double thread_microseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e6 * static_cast<double>(now.tv_sec) + 1e-3 * static_cast<double>(now.tv_nsec);
  }

  double microseconds_;
};

}  // namespace mazebench::inline algorithms
