// Messages and the progress bar. All go to standard error.
#pragma once

#include <string_view>

namespace mazebench {

void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

// Replaces the terminal's last line until the next message. Empty text clears it.
void show_status(std::string_view text);

}  // namespace mazebench
