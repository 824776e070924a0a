// Keeping this process alive long enough to finish its files: through Ctrl-C, and without its streams.
#pragma once

#include <atomic>

namespace mazebench::bench {

// Unwinds to the command line after Ctrl-C, so that files are finished on the way.
struct Interrupted {
  static constexpr int exit_status = 130;
};

// std::stop_source cannot be used in a signal handler.
class StopToken {
 public:
  StopToken() = default;  // never stops
  explicit StopToken(const std::atomic<bool>& flag) : flag_(&flag) {}

  bool is_requested() const { return flag_ != nullptr && *flag_; }
  void throw_if_requested() const {
    if (is_requested()) throw Interrupted{};
  }

 private:
  const std::atomic<bool>* flag_ = nullptr;
};

// From here on, SIGINT, SIGTERM and SIGHUP only request a stop.
StopToken catch_interrupts();

// A standard stream that is closed gets /dev/null. Else the next file to be opened would take its number.
void fill_closed_streams();
// From here on, writing to a pipe that nobody reads fails, and does not end the process.
void survive_broken_pipes();

}  // namespace mazebench::bench
