// What the program is busy with: a bar on a terminal, and an occasional line in a log.
#pragma once

#include <condition_variable>
#include <functional>
#include <string>
#include <thread>

#include "mazebench/bench/system/run_context.hpp"

namespace mazebench::bench {

// The text goes before each activity, and the share fills the bar. Empty text takes both away.
void set_progress(std::string text, double share_done = 0);

void begin_activity(std::string text);
// Call it often. An activity that has lasted is shown with its seconds.
void show_activity();

// A phase whose code never looks up. While this lives, another thread shows the activity. A user's
// generator cannot be asked to stop, so on a stop that thread tidies up and ends the process. The phase must
// not be changing what is tidied.
class LongPhase {
 public:
  explicit LongPhase(std::string activity, RunContext context = {});
  LongPhase(const LongPhase&) = delete;
  LongPhase& operator=(const LongPhase&) = delete;
  ~LongPhase();

 private:
  std::mutex mutex_;
  std::condition_variable ended_;
  bool has_ended_ = false;
  std::thread watcher_;
};

decltype(auto) as_long_phase(std::string activity, const auto& action, const RunContext& context = {}) {
  const LongPhase phase(std::move(activity), context);
  return action();
}

}  // namespace mazebench::bench
