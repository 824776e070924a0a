// A sweep's settings as text, wherever they come from: flags, a sweep file or a manifest.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace mazebench::bench {

struct Setting {
  std::vector<std::string> values;
  std::string place;  // for messages
};
using Settings = std::map<std::string, Setting, std::less<>>;

// Reads a TOML sweep file, or the sweep in a manifest. Throws InputError.
Settings read_settings(const std::filesystem::path& path);
// Files are named relative to the folder of `path`.
Settings parse_sweep_file(std::string_view text, const std::filesystem::path& path);

// Flags that give the same settings from any working folder.
std::vector<std::string> to_flags(const Settings& settings);

}  // namespace mazebench::bench
