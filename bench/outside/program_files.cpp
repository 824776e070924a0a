#include "mazebench/bench/outside/program_files.hpp"

#include <set>

#include "mazebench/bench/system/shell_words.hpp"
#include "mazebench/common/files.hpp"

namespace mazebench::bench {
Json describe_command(const Command& command) {
  Json hashes = Json::object();
  for (const auto& [word, file] : command.files()) hashes[word] = hash_of_file(file);
  return {{"command", shell_command(command.words)},
          {"folder", command.folder.string()},
          {"files", hashes},
          {"code", Json::object()}};
}

CodeFiles add_code(Json& described, const CodeFiles& code) {
  const std::filesystem::path folder = described.at("folder").get<std::string>();
  // A path within the program's folder moves with it.
  const auto key_of = [&](const std::filesystem::path& file) {
    const std::filesystem::path inside = file.lexically_relative(folder);
    return stored_text(*inside.begin() == ".." ? file : inside);
  };
  const auto is_known = [&](const std::filesystem::path& file) {
    return described["code"].contains(key_of(file));
  };
  CodeFiles added = code;
  std::erase_if(added, is_known);
  added = with_mentioned_code(std::move(added), folder);
  std::erase_if(added, is_known);
  for (const std::filesystem::path& file : added) described["code"][key_of(file)] = hash_of_file(file);
  return added;
}

WatchedFiles watch_code(const Command& command) {
  WatchedFiles code;
  const std::set<std::string> logs{".log", ".txt", ".csv", ".tsv", ".out", ".err", ".json", ".jsonl"};
  for (const auto& [word, file] : command.files()) {
    if (!logs.contains(extension_of(file)) || access(file.c_str(), X_OK) == 0) code.add(file);
  }
  return code;
}

}  // namespace mazebench::bench
