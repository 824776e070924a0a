#include "mazebench/bench/run/progress.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mazebench/bench/system/activity.hpp"

namespace mazebench::bench {
namespace {

// Starting a worker takes about as long as searching this many cells.
constexpr double fixed_cost = 400'000;

std::string format_duration(double seconds) {
  const auto whole = std::llround(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::~Progress() { set_progress(""); }

void Progress::expect(std::size_t cases, double cells_each) {
  cases_ += cases;
  cost_ += static_cast<double>(cases) * (fixed_cost + cells_each);
  began_ = Clock::now();
}

void Progress::case_done(double cells) {
  ++cases_done_;
  cost_done_ += fixed_cost + cells;
}

void Progress::show() const {
  const double elapsed = std::chrono::duration<double>(Clock::now() - began_).count();
  const std::string left =
      cases_done_ == 0 ? "?" : format_duration(elapsed * (cost_ - cost_done_) / cost_done_);
  set_progress(fmt::format("{}/{} cases, {} left", cases_done_, cases_, left),
               std::min(1.0, cost_done_ / cost_));
}

}  // namespace mazebench::bench
