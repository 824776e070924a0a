#include "mazebench/bench/measure/surroundings.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <utility>

#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/processor_time.hpp"
#include "mazebench/bench/trial/solver_thread.hpp"
#include "mazebench/common/control_group.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

std::atomic<int> continuations = 0;

double idle_seconds() { return seconds_since_boot() - calling_thread_seconds(); }

}  // namespace

PauseWatch::PauseWatch() : continuations_(continuations), idle_s_(idle_seconds()) {
  std::signal(SIGCONT, [](int) { ++continuations; });
}

bool PauseWatch::has_paused(double least_seconds) {
  const double before_s = std::exchange(idle_s_, idle_seconds());
  const int before = std::exchange(continuations_, continuations);
  return continuations_ != before || idle_s_ - before_s > least_seconds;
}

void offer_to_memory_killer() {
  const int file = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
  if (file < 0) return;
  [[maybe_unused]] const ssize_t written = write(file, "1000", 4);
  close(file);
}

bool is_kill_signal(int signal) {
  constexpr std::array signals{SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};
  return std::find(signals.begin(), signals.end(), signal) != signals.end();
}

bool has_killed_for_memory() {
  static std::uint64_t known = ControlGroups::own().memory_kills();
  const std::uint64_t now = ControlGroups::own().memory_kills();
  return std::exchange(known, now) < now;
}

std::uint64_t throttlings() {
  static const bool has_quota = ControlGroups::own().processor_quota().has_value();
  return has_quota ? ControlGroups::own().throttlings() : 0;
}

void warn_of_lowered_stacks(std::int64_t stack_limit, int threads) {
  const StackSizes stacks(stack_limit, threads);
  if (stacks.lowered_by.empty()) return;
  log_warning(fmt::format("under {}, a solver's stack is {}{}", stacks.lowered_by,
                          format_bytes(static_cast<double>(stacks.caller)),
                          threads > 1 ? fmt::format(", and that of each further thread {}",
                                                    format_bytes(static_cast<double>(stacks.helper)))
                                      : ""));
}

}  // namespace mazebench::bench
