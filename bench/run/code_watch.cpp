#include "mazebench/bench/run/code_watch.hpp"

#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;

void CodeWatch::require_unchanged(const Json& programs, const std::string& name) {
  const Json& program = programs.at(name);
  for (const auto& [key, hash] : program.at("code").items()) {
    const fs::path file = fs::path(program.at("folder").get<std::string>()) / key;
    std::error_code gone;
    const fs::file_time_type written_at = fs::last_write_time(file, gone);
    if (std::exchange(checked_at_[file], written_at) != written_at && !gone && hash != hash_of_file(file))
      throw std::runtime_error(file.string() + ": the program changed during the run");
  }
}

void require_stored_code(const Json& stored_programs, const Json& now) {
  for (const auto& [name, program] : now.items()) {
    if (!stored_programs.contains(name) || !stored_programs[name].contains("code")) continue;
    for (const auto& [key, hash] : stored_programs[name]["code"].items()) {
      // One that is gone was a temporary file, or else the program will say so itself.
      const std::string found = hash_of_file(fs::path(program.at("folder").get<std::string>()) / key);
      if (!found.empty() && hash != found)
        fail("the program {} has changed: '{}' is not the file that it was run with", name, key);
    }
  }
}

}  // namespace mazebench::bench
