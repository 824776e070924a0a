// The code that an outside program runs beyond the files that its command names.
#pragma once

#include <filesystem>
#include <set>

namespace mazebench::bench {

// Full paths. The system's own programs and libraries are left out.
using CodeFiles = std::set<std::filesystem::path>;

// The programs, scripts and libraries that the process's descendants are running now.
void add_running_code(int ancestor, CodeFiles& code);

// With what the scripts among them import or start, as far as their text names it. They run in `folder`.
CodeFiles with_mentioned_code(CodeFiles code, const std::filesystem::path& folder);

}  // namespace mazebench::bench
