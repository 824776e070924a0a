// Starting other programs.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "mazebench/bench/system/descriptor.hpp"

namespace mazebench::bench {

// A child in a process group of its own, with its output on a pipe. The whole group dies with this object.
class ChildProcess {
 public:
  // The descriptors become the child's 3, 4 and so on. Standard error is captured too. The environment is
  // this process's unless one is given.
  ChildProcess(const std::string& program, const std::vector<std::string>& arguments,
               const std::vector<int>& descriptors = {},
               const std::optional<std::vector<std::string>>& environment = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { kill(); }

  int id() const { return id_; }
  // Collects output for at most so long. Returns the wait status once the child has ended.
  std::optional<int> wait_for(int milliseconds);
  // Whether a signal has stopped it, even if it has gone on since.
  bool was_stopped() const;
  void kill();

  // The tail is then at least so long.
  void keep_output(std::size_t bytes) { tail_bytes_ = bytes; }
  std::size_t output_bytes() const { return output_bytes_; }
  // At least the last few thousand bytes.
  const std::string& output_tail() const { return output_tail_; }

 private:
  // False if nothing came.
  bool read_output(int milliseconds);

  int id_ = 0;
  Descriptor output_;
  Descriptor exit_;  // readable once the child has ended
  std::size_t output_bytes_ = 0;
  std::size_t tail_bytes_ = 1 << 14;
  std::string output_tail_;
};

// Does the work in a copy of this process, and returns its text. The copy ends whatever the work has started,
// even if this process is killed. An exception comes back as a std::runtime_error with the same message.
std::string in_forked_process(const std::function<std::string()>& work);

// Returns in a copy of this process, while this one waits and then ends as the copy does. Whichever of the
// two is killed, the other ends all that the copy has started. Call it before any thread starts.
void continue_under_guard();

std::string death_by(int signal);

// This process's variables, each as NAME=VALUE.
std::vector<std::string> own_environment();

// The null-terminated list that exec takes. It points into the strings.
std::vector<char*> c_strings(const std::vector<std::string>& strings);

}  // namespace mazebench::bench
