// Which runs may share a results folder, and what their manifest then is.
#pragma once

#include "mazebench/bench/store/manifest.hpp"

namespace mazebench::bench {

// What the folder's manifest becomes when this run is added to it. Throws InputError if it cannot be.
Json resumed_manifest(const std::filesystem::path& folder, const Json& manifest);

// Throws InputError, naming the file, unless the two were made from the same grids.
void require_same_files(const Json& manifest, const Json& other);

// Takes in a manifest for more cases of the same run. Throws InputError, naming the first difference,
// if their rows must not be mixed.
void extend_manifest(Json& manifest, const Json& more);
void extend_sweep(Json& sweep, const Json& more);

// Throws InputError unless the two hold the same under this key.
void require_same(const Json& old, const Json& other, const std::string& key, std::string_view what);

}  // namespace mazebench::bench
