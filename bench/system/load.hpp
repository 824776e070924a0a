// How busy other programs keep the processors that this process may use.
#pragma once

#include <chrono>
#include <optional>

namespace mazebench::bench {

class LoadWatch {
 public:
  LoadWatch() : last_(read()) {}

  // In processors, over the latest stretch that was long enough for the kernel's coarse clock.
  std::optional<double> recent();

 private:
  struct Reading {
    std::chrono::steady_clock::time_point at;
    double others_s;
  };
  static Reading read();

  Reading last_;
  std::optional<double> load_;
};

}  // namespace mazebench::bench
