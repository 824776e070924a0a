// Finding a run's maps and programs again after its folder was moved, with them or alone.
#pragma once

#include "mazebench/bench/store/manifest.hpp"

namespace mazebench::bench {

// The manifest now lies in `folder`. Each input that has come along gets its new path.
void follow_moved_inputs(Json& manifest, const std::filesystem::path& folder);

}  // namespace mazebench::bench
