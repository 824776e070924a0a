// Messages and the progress bar. All go to standard error.
#pragma once

#include <string_view>

namespace mazebench::bench {

void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);
// Information that is never held back.
void log_progress(std::string_view message);

// Holds back information and warnings while input is read, so that a refusal is the only line.
class HeldMessages {
 public:
  HeldMessages();
  HeldMessages(const HeldMessages&) = delete;
  HeldMessages& operator=(const HeldMessages&) = delete;
  // Logs them, unless an exception is on its way.
  ~HeldMessages();
};

// Replaces the terminal's last line until the next message. Empty text clears it.
void show_status(std::string_view text);

}  // namespace mazebench::bench
