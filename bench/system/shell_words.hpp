// Text for a shell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mazebench::bench {

// One word for a shell, whatever the text holds.
std::string shell_word(std::string_view text);
std::string shell_command(const std::vector<std::string>& words);

}  // namespace mazebench::bench
