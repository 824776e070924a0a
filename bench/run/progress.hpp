// How far a run has come, and the time that it has left.
#pragma once

#include <chrono>
#include <cstdint>

namespace mazebench::bench {

class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // A case's cost is guessed from the cells that its queries can search.
  void expect(std::size_t cases, double cells_each);
  void show() const;
  void case_done(double cells);

  std::size_t cases() const { return cases_; }

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t cases_ = 0;
  std::size_t cases_done_ = 0;
  double cost_ = 0;
  double cost_done_ = 0;
  Clock::time_point began_ = Clock::now();
};

}  // namespace mazebench::bench
