#include "mazebench/bench/system/log.hpp"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <iostream>
#include <mutex>
#include <optional>
#include <utility>

namespace mazebench::bench {
namespace {

// Another thread shows the progress of a long phase.
std::recursive_mutex log_mutex;
bool status_shown = false;
std::optional<std::vector<std::pair<spdlog::level::level_enum, std::string>>> held;

void log(spdlog::level::level_enum level, std::string_view message, bool may_hold = true) {
  const std::lock_guard lock(log_mutex);
  static const auto logger = [] {
    auto made = spdlog::stderr_color_mt("mazebench");
    made->set_pattern("%^%l%$: %v");
    return made;
  }();
  // A file's name can hold a line break, and a message is one line.
  std::string line(message);
  std::replace_if(line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
  if (held && may_hold) return held->push_back({level, line});
  show_status("");
  logger->log(level, line);
}

}  // namespace

void log_info(std::string_view message) { log(spdlog::level::info, message); }
void log_warning(std::string_view message) { log(spdlog::level::warn, message); }
void log_error(std::string_view message) { log(spdlog::level::err, message); }
void log_progress(std::string_view message) { log(spdlog::level::info, message, false); }

HeldMessages::HeldMessages() { held.emplace(); }

HeldMessages::~HeldMessages() {
  const auto messages = std::exchange(held, std::nullopt);
  if (std::uncaught_exceptions() > 0) return;
  for (const auto& [level, line] : messages.value()) log(level, line);
}

void show_status(std::string_view text) {
  const std::lock_guard lock(log_mutex);
  if (status_shown || !text.empty()) std::cerr << "\r\x1b[K" + std::string(text) << std::flush;
  status_shown = !text.empty();
}

}  // namespace mazebench::bench
