#include "mazebench/bench/outside/program_files.hpp"

#include <set>

#include "mazebench/bench/system/shell_words.hpp"
#include "mazebench/common/files.hpp"

namespace mazebench {
Json describe_command(const Command& command) {
  Json hashes = Json::object();
  for (const auto& [word, file] : command.files()) hashes[word] = hash_of_file(file);
  return {{"command", shell_command(command.words)}, {"folder", command.folder.string()}, {"files", hashes}};
}

WatchedFiles watch_code(const Command& command) {
  WatchedFiles code;
  const std::set<std::string> logs{".log", ".txt", ".csv", ".tsv", ".out", ".err", ".json", ".jsonl"};
  for (const auto& [word, file] : command.files()) {
    if (!logs.contains(extension_of(file)) || access(file.c_str(), X_OK) == 0) code.add(file);
  }
  return code;
}

}  // namespace mazebench
