// Holds a results folder's outside programs to the code with which its rows were measured.
#pragma once

#include "mazebench/bench/outside/program_files.hpp"

namespace mazebench::bench {

class CodeWatch {
 public:
  // Takes the manifest's programs. Throws std::runtime_error if a file of that program's code has changed.
  void require_unchanged(const Json& programs, const std::string& name);

 private:
  // A script may build its program again at each start, so a new time only calls for a new hash.
  std::map<std::filesystem::path, std::filesystem::file_time_type> checked_at_;
};

// Before a run is added to the folder. Each file is looked for in the folder that the program has `now`.
// Throws InputError.
void require_stored_code(const Json& stored_programs, const Json& now);

}  // namespace mazebench::bench
