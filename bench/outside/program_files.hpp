// The files of an outside program, as the manifest records them.
#pragma once

#include "mazebench/bench/outside/command.hpp"
#include "mazebench/bench/outside/program_code.hpp"
#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/system/watched_files.hpp"

namespace mazebench::bench {

// For the manifest: the command, its folder, and a hash for each word that names a file. Both throw
// InputError if the program does not exist.
Json describe_command(const Command& command);

// Adds to such a description, under "code", a hash of each of these files that it lacks, and of what they
// mention. Returns the files that were new.
CodeFiles add_code(Json& described, const CodeFiles& code);

// All that the command names but the ones that are named like a log, since the program may write to them.
WatchedFiles watch_code(const Command& command);

}  // namespace mazebench::bench
