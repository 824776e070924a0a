// manifest.json: what was run, on what, and by which program.
#pragma once

#include <filesystem>

#include "mazebench/bench/store/json.hpp"

namespace mazebench::bench {

inline constexpr int format_version = 2;
inline constexpr const char* manifest_name = "manifest.json";

// Both throw InputError for a damaged manifest or a newer format. The second gives the inputs' paths of
// today.
Json parse_manifest(std::string_view text);
Json read_manifest(const std::filesystem::path& file);

}  // namespace mazebench::bench
