#include "mazebench/bench/plan/file_sets.hpp"

#include <fnmatch.h>

#include <set>

#include "mazebench/bench/store/record.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

struct FileKind {
  std::string_view name;
  std::set<std::string> extensions;
};

bool is_present(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

std::set<fs::path> entries_of(const fs::path& folder) {
  std::error_code error;
  std::set<fs::path> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, error))
    entries.insert(folder / entry.path().filename());
  if (error) fail("{}: cannot read the folder: {}", folder.string(), error.message());
  return entries;
}

// A part of the path that exists as it is written is no pattern, whatever its characters.
std::vector<fs::path> matches_of(const fs::path& pattern) {
  std::vector<fs::path> matches{""};
  for (const fs::path& part : pattern) {
    std::vector<fs::path> deeper;
    for (const fs::path& folder : matches) {
      if (is_present(folder / part)) {
        deeper.push_back(folder / part);
      } else if (folder.empty() || fs::is_directory(folder)) {
        for (const fs::path& entry : entries_of(folder)) {
          if (fnmatch(part.c_str(), entry.filename().c_str(), FNM_PERIOD) == 0) deeper.push_back(entry);
        }
      }
    }
    matches = std::move(deeper);
  }
  return matches;
}

bool is_of_kind(const fs::path& file, const FileKind& kind) {
  const std::string stem = lower_case(file.stem().string());
  return kind.extensions.contains(extension_of(file)) && stem != "readme" && stem != "license" &&
         stem != "licence";
}

// A results folder holds pictures and tables that are no maps. `seen` guards against links that lead round.
void add_folder(const fs::path& folder, const FileKind& kind, std::set<fs::path>& seen,
                std::vector<std::string>& files) {
  if (!seen.insert(fs::canonical(folder)).second || is_present(folder / record_name)) return;
  for (const fs::path& entry : entries_of(folder)) {
    if (entry.filename().string().starts_with('.')) continue;
    if (std::error_code broken_link; fs::is_directory(entry, broken_link)) {
      add_folder(entry, kind, seen, files);
    } else if (is_of_kind(entry, kind)) {
      files.push_back(entry.string());
    }
  }
}

void add_files(const std::string& given, const FileKind& kind, std::vector<std::string>& files) {
  const bool is_pattern = !is_present(given) && given.find_first_of("*?[") != std::string::npos;
  if (std::error_code missing; !is_pattern && !fs::is_directory(given, missing))
    return files.push_back(given);
  const std::size_t before = files.size();
  std::set<fs::path> seen;
  for (const fs::path& match : matches_of(given)) {
    if (fs::is_directory(match)) {
      add_folder(match, kind, seen, files);
    } else if (is_of_kind(match, kind) || match.extension() == fs::path(given).extension()) {
      files.push_back(match.string());
    }
  }
  if (files.size() == before) {
    fail("{}: the {} no {} ({})", given, is_pattern ? "pattern matches" : "folder holds", kind.name,
         fmt::join(kind.extensions, ", "));
  }
}

void expand_all(std::vector<std::string>& names, const FileKind& kind) {
  std::vector<std::string> files;
  for (const std::string& given : names) add_files(given, kind, files);
  names = std::move(files);
}

}  // namespace

void expand_file_sets(Sweep& sweep) {
  expand_all(sweep.maps, {"maps",
                          {".map", ".maze", ".txt", ".csv", ".png", ".bmp", ".gif", ".pbm", ".pgm", ".ppm",
                           ".jpg", ".jpeg", ".npy", ".tmx", ".tmj", ".grid"}});
  expand_all(sweep.scenarios, {"scenarios", {".scen"}});
  if (std::error_code missing; !sweep.map_folder.empty() && !fs::is_directory(sweep.map_folder, missing))
    fail("--map-folder: {} is no folder", sweep.map_folder);
}

}  // namespace mazebench::bench
