// What each thread did when, for `solve --trace`.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <vector>

#include "mazebench/algorithms/counters.hpp"

namespace mazebench::bench {

class Timeline {
 public:
  using Moment = Counters::Clock::time_point;
  static constexpr std::size_t most_stretches = 2'000'000;

  // Throws InputError unless the name ends in .json, .png or .svg.
  static void check_extension(const std::filesystem::path& path);

  // On the solver's thread, which becomes thread 0.
  void begin(int threads);
  // On any thread.
  void add(std::string_view phase, Moment began, Moment ended);
  void end();

  bool has_phases() const { return !stretches_.empty(); }
  // Throws InputError if it has passed the limit.
  void write(const std::filesystem::path& path, const std::string& title) const;

 private:
  struct Stretch {
    std::size_t thread;
    std::size_t phase;
    double began_s;
    double ended_s;
  };

  void write_json(std::ostream& out, const std::string& title) const;
  struct Drawing;
  Drawing draw(const std::string& title) const;

  std::mutex mutex_;
  Moment began_;
  double seconds_ = 0;
  std::size_t lanes_ = 1;
  std::map<int, std::size_t> threads_;  // by the system's numbers
  std::vector<std::string> phases_;
  std::vector<Stretch> stretches_;
};

}  // namespace mazebench::bench
