// A running outside program, with pipes to its three standard streams. Every wait and every line is bounded.
#pragma once

#include <chrono>

#include "mazebench/bench/outside/command.hpp"
#include "mazebench/bench/system/descriptor.hpp"
#include "mazebench/bench/system/process_tree.hpp"

namespace mazebench::bench {

class Conversation {
 public:
  // With `shows_errors`, its standard error is passed on to ours. Throws SolverFault, as all the others do.
  Conversation(const Command& command, int threads, bool shows_errors);
  Conversation(const Conversation&) = delete;
  Conversation& operator=(const Conversation&) = delete;
  // Closes its input, gives it a moment to end, and then ends it with all that it started.
  ~Conversation();

  // What follows may take so long, and a path in it so many bytes. An empty request sends nothing.
  void ask(std::string_view request, double seconds, std::size_t most_path_bytes = 0);
  // The next line that is not blank, without its end. It lasts until the next call.
  std::string_view next_line();
  // Since the last request.
  std::size_t bytes_read() const { return bytes_read_; }

 private:
  using Clock = std::chrono::steady_clock;

  void make_room();
  void wait_for_output();
  void read_errors();
  bool has_ended(int milliseconds);
  void check_silence();
  [[noreturn]] void fail_for_end();
  std::string with_errors(const std::string& reason) const;

  NewDescendants descendants_;
  int id_ = 0;
  int wait_status_ = 0;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  bool shows_errors_;
  std::string error_tail_;

  std::vector<char> buffer_;
  std::size_t taken_ = 0;
  std::size_t filled_ = 0;

  Clock::time_point asked_at_;
  double seconds_ = 0;
  std::size_t most_path_bytes_ = 0;
  std::size_t bytes_read_ = 0;
  // While it is silent: when it was last seen to use a processor, and its time by then.
  Clock::time_point busy_at_;
  double busy_seconds_ = 0;
};

}  // namespace mazebench::bench
