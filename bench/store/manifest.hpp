// manifest.json: what was run, on what, and by which program.
#pragma once

#include <filesystem>

#include "mazebench/bench/store/json.hpp"

namespace mazebench {

inline constexpr int format_version = 2;
inline constexpr const char* manifest_name = "manifest.json";

// Both throw InputError for a damaged manifest or a newer format. The second gives the inputs' paths of
// today.
Json parse_manifest(std::string_view text);
Json read_manifest(const std::filesystem::path& file);

inline int format_of(const Json& manifest) { return manifest.at("format_version"); }

// Throws InputError, naming the file, unless the two were made from the same grids.
void require_same_files(const Json& manifest, const Json& other);

// Takes in a manifest for more cases of the same run. Throws InputError, naming the first difference,
// if their rows must not be mixed.
void extend_manifest(Json& manifest, const Json& more);
void extend_sweep(Json& sweep, const Json& more);

// Throws InputError unless the two hold the same under this key.
void require_same(const Json& old, const Json& other, const std::string& key, std::string_view what);

}  // namespace mazebench
