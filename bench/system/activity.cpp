#include "mazebench/bench/system/activity.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "mazebench/bench/system/log.hpp"

namespace mazebench::bench {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

struct Shown {
  std::mutex mutex;
  std::string progress;
  double share_done = 0;
  std::string activity;
  Clock::time_point began = Clock::now();
  Clock::time_point next_drawn{};
  Clock::time_point next_logged = Clock::now() + 3s;
} shown;

}  // namespace

void set_progress(std::string text, double share_done) {
  const std::lock_guard lock(shown.mutex);
  if (text.empty()) show_status("");
  shown.progress = std::move(text);
  shown.share_done = share_done;
}

void begin_activity(std::string text) {
  {
    const std::lock_guard lock(shown.mutex);
    shown.activity = std::move(text);
    shown.began = Clock::now();
    shown.next_drawn = {};
  }
  show_activity();
}

void show_activity() {
  const std::lock_guard lock(shown.mutex);
  const Clock::time_point now = Clock::now();
  if (now < shown.next_drawn) return;
  shown.next_drawn = now + 1s;
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(now - shown.began).count();
  if (shown.activity.empty() || (seconds == 0 && shown.progress.empty())) return;
  std::string text = fmt::format("{}{}{}{}", shown.progress, shown.progress.empty() ? "" : ": ",
                                 shown.activity, seconds == 0 ? "" : fmt::format(" ({} s)", seconds));
  if (winsize window{}; ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0) {
    constexpr int bar = 20;
    if (!shown.progress.empty())
      text = fmt::format("[{:-<{}}] {}", std::string(static_cast<std::size_t>(bar * shown.share_done), '#'),
                         bar, text);
    show_status(text.substr(0, window.ws_col > 0 ? window.ws_col - 1 : 79));
  } else if (now >= shown.next_logged && (!shown.progress.empty() || seconds >= 3)) {
    log_progress(text);
    shown.next_logged = now + 10s;
  }
}

LongPhase::LongPhase(std::string activity, RunContext context) {
  begin_activity(std::move(activity));
  watcher_ = std::thread([this, context = std::move(context)] {
    // It keeps the lock, so that the other thread cannot leave the phase while this one tidies.
    std::unique_lock lock(mutex_);
    while (!ended_.wait_for(lock, 100ms, [&] { return has_ended_; })) {
      show_activity();
      if (!context.stop.is_requested()) continue;
      show_status("");
      try {
        context.tidy();
      } catch (const std::exception& error) {
        log_error(error.what());
      }
      _exit(Interrupted::exit_status);
    }
  });
}

LongPhase::~LongPhase() {
  {
    const std::lock_guard lock(mutex_);
    has_ended_ = true;
  }
  ended_.notify_one();
  watcher_.join();
  begin_activity("");
  if (shown.progress.empty()) show_status("");
}

}  // namespace mazebench::bench
