#include "mazebench/bench/outside/program_files.hpp"

#include <fstream>
#include <set>

#include "mazebench/bench/system/shell_words.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/hash.hpp"

namespace mazebench {
namespace {

// In pieces, since it may be a model of many gigabytes.
std::string hash_of_file(const std::filesystem::path& path) {
  std::ifstream in(path, std::ios::binary);
  Hash hash;
  for (std::string piece(1 << 20, '\0'); in;)
    hash.add(std::string_view(piece.data(), in.read(piece.data(), std::ssize(piece)).gcount()));
  return hash.hex();
}

}  // namespace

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
