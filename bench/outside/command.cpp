#include "mazebench/bench/outside/command.hpp"

#include <unistd.h>

#include <span>
#include <utility>

#include "mazebench/bench/system/labels.hpp"
#include "mazebench/bench/system/shell_words.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

bool is_file(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

}  // namespace

std::vector<std::string> split_command(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) fail("the command has a zero byte");
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
      in_word = false;
      continue;
    }
    const bool escapes =
        c == '\\' && quote != '\'' && i + 1 < text.size() &&
        (quote == 0 || std::string_view("$`\"\\\n").find(text[i + 1]) != std::string_view::npos);
    if (escapes && text[++i] == '\n') continue;
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (!escapes && (quote == 0 ? c == '\'' || c == '"' : c == quote)) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += text[i];
    }
  }
  if (quote != 0) fail("the command has a {} that is never closed", quote);
  return words;
}

Command Command::parse(std::string_view text, const fs::path& folder) {
  Command command{
      std::string(parse_label(text, "NAME=COMMAND")), fs::absolute(folder.empty() ? "." : folder), {}};
  std::vector<std::string>& words = command.words = split_command(text.substr(command.name.size() + 1));
  if (words.size() >= 3 && words[0] == "cd" && words[2] == "&&") {
    command.folder /= words[1];
    words.erase(words.begin(), words.begin() + 3);
  }
  command.folder = full_path(command.folder);
  if (words.empty()) fail("the command of {} is empty", in_quotes(command.name));
  return command;
}

std::string Command::line() const {
  return fmt::format("cd {} && {}", shell_word(folder.string()), shell_command(words));
}

fs::path Command::executable() const {
  if (std::error_code unreadable; !fs::is_directory(folder, unreadable))
    fail("its folder {} does not exist", folder.string());
  const std::string& word = words[0];
  if (word.find('/') != std::string::npos) {
    const fs::path file = folder / word;
    if (!is_file(file)) fail("{} does not exist, or is no file", in_quotes(word));
    if (access(file.c_str(), X_OK) != 0)
      fail("{} is not executable; use chmod +x, or put its interpreter in front", in_quotes(word));
    return file;
  }
  const char* search_path = std::getenv("PATH");
  for (const std::string_view entry : split(search_path != nullptr ? search_path : "/usr/bin:/bin", ':')) {
    if (fs::path file = folder / entry / word; is_file(file) && access(file.c_str(), X_OK) == 0) return file;
  }
  fail("{} does not exist on PATH{}", in_quotes(word),
       is_file(folder / word) ? "; for the file in this folder, write ./" + word : "");
}

std::vector<std::pair<std::string, fs::path>> Command::files() const {
  std::vector<std::pair<std::string, fs::path>> found{{words[0], executable()}};
  for (const std::string& word : std::span(words).subspan(1)) {
    // Also as in --weights=FILE.
    const fs::path file = folder / (is_file(folder / word) ? word : word.substr(word.find('=') + 1));
    if (is_file(file)) found.emplace_back(word, file);
  }
  return found;
}

}  // namespace mazebench::bench
