// The command of an outside program, as NAME=COMMAND gives it. No shell ever sees it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mazebench::bench {

// Blanks part words; quotes and backslashes work as in a shell, and nothing else is special. Throws
// InputError.
std::vector<std::string> split_command(std::string_view text);

struct Command {
  // It runs in `folder`, unless the command begins with "cd FOLDER &&". Throws InputError.
  static Command parse(std::string_view text, const std::filesystem::path& folder = ".");

  // As a shell would take it from any folder. With its name in front, `parse` takes it too.
  std::string line() const;
  std::string text() const { return name + "=" + line(); }

  // Throws InputError if there is none that can be run.
  std::filesystem::path executable() const;
  // The files that its words name, each with its word, and the executable first. Throws InputError.
  std::vector<std::pair<std::string, std::filesystem::path>> files() const;

  std::string name;              // perhaps with parameters, which only tell of the command
  std::filesystem::path folder;  // absolute
  std::vector<std::string> words;
};

}  // namespace mazebench::bench
