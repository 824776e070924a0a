#include "mazebench/bench/outside/program_code.hpp"

#include <unistd.h>

#include <fstream>

#include "mazebench/bench/system/process_tree.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

bool is_own_file(const fs::path& path) {
  const std::string& name = path.native();
  const bool is_systems = name.starts_with("/lib") || name.starts_with("/bin/") ||
                          name.starts_with("/sbin/") ||
                          (name.starts_with("/usr/") && !name.starts_with("/usr/local/"));
  std::error_code unreadable;
  return !is_systems && fs::is_regular_file(path, unreadable);
}

// An executable bit proves nothing, since some file systems give it to all.
bool is_code(const fs::path& file) {
  static const std::set<std::string> extensions{".py",  ".sh",  ".js",    ".mjs",  ".cjs", ".ts",
                                                ".rb",  ".pl",  ".pm",    ".jl",   ".r",   ".lua",
                                                ".php", ".jar", ".class", ".wasm", ".so"};
  if (!is_own_file(file)) return false;
  std::string start(4, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return extensions.contains(extension_of(file)) || start.starts_with("#!") || start == "\177ELF";
}

// Where a word of the script may lead. "a.b" in an import is also the modules a and a/b.
std::vector<std::string> names_for(std::string_view word, bool is_import, const fs::path& script) {
  // What stands before the slash may be a variable, as in "$here/solver".
  std::vector<std::string> names{std::string(word), std::string(word.substr(word.find('/') + 1))};
  if (!is_import) return names;
  const std::string extension = script.extension();
  names.push_back(names[0] + extension);
  std::string module = word.starts_with("..") ? "../" : "";
  for (const std::string_view part : split_words(word, ".")) {
    names.push_back(module.append(part) + extension);
    names.push_back(module.append("/") + "__init__" + extension);
  }
  return names;
}

std::vector<fs::path> code_mentioned_in(const fs::path& script, const fs::path& folder) {
  constexpr std::uintmax_t longest_script = 1 << 20;
  if (std::error_code gone; fs::file_size(script, gone) > longest_script) return {};
  const std::string text = read_file(script);
  if (text.find('\0') != std::string::npos) return {};
  std::vector<fs::path> places{script.parent_path(), folder};
  const char* python_path = std::getenv("PYTHONPATH");
  for (const std::string_view entry : split_words(python_path != nullptr ? python_path : "", ":"))
    places.push_back(folder / entry);

  static const std::set<std::string_view> import_words{"import",           "from", "require",
                                                       "require_relative", "use",  "using"};
  std::set<std::string> names;
  for (const std::string_view line : split(text, '\n')) {
    if (trim(line).starts_with('#') || trim(line).starts_with("//")) continue;
    const std::vector<std::string_view> words = split_words(line, " \t\r\"'`()[]{}<>;,:=&|$");
    const bool is_import =
        std::any_of(words.begin(), words.end(), [](auto word) { return import_words.contains(word); });
    for (const std::string_view word : words) {
      for (std::string& name : names_for(word, is_import, script)) names.insert(std::move(name));
      if (words[0] == "from" && words.size() > 1) {
        for (std::string& name : names_for(fmt::format("{}.{}", words[1], word), true, script))
          names.insert(std::move(name));
      }
    }
  }
  std::vector<fs::path> found;
  for (const std::string& name : names) {
    const auto place = std::find_if(places.begin(), places.end(),
                                    [&](const fs::path& in) { return is_code(full_path(in / name)); });
    if (place != places.end()) found.push_back(full_path(*place / name));
  }
  return found;
}

}  // namespace

void add_running_code(int ancestor, CodeFiles& code) {
  std::error_code gone;
  const fs::path harness = fs::read_symlink(fmt::format("/proc/{}/exe", ancestor), gone);
  for (const int process : descendants_of(ancestor)) {
    const fs::path facts = fmt::format("/proc/{}", process);
    // Until it has started its program, a child is a copy of the harness.
    if (fs::read_symlink(facts / "exe", gone) == harness) continue;
    std::ifstream mappings(facts / "maps");
    for (std::string line; std::getline(mappings, line);) {
      const std::size_t name = line.find('/');
      if (name != std::string::npos && line[line.find(' ') + 3] == 'x' && is_own_file(line.substr(name)))
        code.insert(line.substr(name));
    }
    const fs::path folder = fs::read_symlink(facts / "cwd", gone);
    std::ifstream words(facts / "cmdline");
    for (std::string word; !gone && std::getline(words, word, '\0');) {
      if (const fs::path file = full_path(folder / word); !code.contains(file) && is_code(file))
        code.insert(file);
    }
  }
}

CodeFiles with_mentioned_code(CodeFiles code, const fs::path& folder) {
  for (std::vector<fs::path> unread(code.begin(), code.end()); !unread.empty();) {
    const fs::path file = std::move(unread.back());
    unread.pop_back();
    if (!is_code(file)) continue;
    for (const fs::path& mentioned : code_mentioned_in(file, folder)) {
      if (code.insert(mentioned).second) unread.push_back(mentioned);
    }
  }
  std::erase_if(code, [](const fs::path& file) { return !is_code(file); });
  return code;
}

}  // namespace mazebench::bench
