#include "mazebench/bench/outside/pipe_cost.hpp"

#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "mazebench/bench/system/descriptor.hpp"

namespace mazebench::bench {

PipeCost PipeCost::measure() {
  constexpr std::size_t long_answer = 1 << 18;
  std::vector<char> bytes(long_answer, '.');
  Pipe requests;
  Pipe answers;
  const int echo = fork();
  if (echo < 0) throw_system_error("cannot start a process");
  if (echo == 0) {
    requests.to = {};
    std::size_t wanted = 0;
    while (read(requests.from.get(), &wanted, sizeof wanted) > 0 &&
           write(answers.to.get(), bytes.data(), wanted) > 0) {
    }
    _exit(0);
  }
  answers.to = {};

  const auto median_seconds = [&](std::size_t wanted, std::size_t tries) {
    std::vector<double> times;
    while (times.size() < tries) {
      // Between two real queries, the program falls asleep too.
      usleep(50);
      const auto began = std::chrono::steady_clock::now();
      requests.to.write_all({reinterpret_cast<const char*>(&wanted), sizeof wanted}, "cannot measure a pipe");
      for (std::size_t left = wanted; left > 0;) {
        pollfd answer{answers.from.get(), POLLIN, 0};
        poll(&answer, 1, -1);
        const ssize_t count = read(answers.from.get(), bytes.data(), left);
        if (count <= 0) throw_system_error("cannot measure a pipe");
        left -= count;
      }
      times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    }
    std::sort(times.begin(), times.end());
    return times[tries / 2];
  };
  const double round_trip_s = median_seconds(1, 15);
  const double byte_s = std::max(0.0, median_seconds(long_answer, 5) - round_trip_s) / long_answer;
  requests.to = {};
  waitpid(echo, nullptr, 0);
  return {round_trip_s, byte_s};
}

}  // namespace mazebench::bench
