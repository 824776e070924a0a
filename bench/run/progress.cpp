#include "mazebench/bench/run/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>

#include "mazebench/bench/system/log.hpp"

namespace mazebench {
namespace {

// Starting a worker takes about as long as searching this many cells.
constexpr double fixed_cost = 400'000;

std::string format_duration(double seconds) {
  const auto whole = std::llround(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::~Progress() { show_status(""); }

void Progress::expect(std::size_t cases, double cells_each) {
  cases_ += cases;
  cost_ += static_cast<double>(cases) * (fixed_cost + cells_each);
  began_ = Clock::now();
}

void Progress::case_done(double cells) {
  ++cases_done_;
  cost_done_ += fixed_cost + cells;
}

void Progress::show(std::string_view activity) {
  const Clock::time_point now = Clock::now();
  const double elapsed = std::chrono::duration<double>(now - began_).count();
  const std::string left =
      cases_done_ == 0 ? "?" : format_duration(elapsed * (cost_ - cost_done_) / cost_done_);
  const std::string text = fmt::format("{}/{} cases, {} left: {}", cases_done_, cases_, left, activity);
  if (winsize window{}; ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0) {
    constexpr int bar = 20;
    const std::string filled(static_cast<std::size_t>(bar * cost_done_ / cost_), '#');
    show_status(
        fmt::format("[{:-<{}}] {}", filled, bar, text).substr(0, window.ws_col > 0 ? window.ws_col - 1 : 79));
  } else if (now - last_logged_ > std::chrono::seconds(10)) {
    log_info(text);
    last_logged_ = now;
  }
}

}  // namespace mazebench
