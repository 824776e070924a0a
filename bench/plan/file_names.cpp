#include "mazebench/bench/plan/file_names.hpp"

#include <set>

#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/common/files.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

// The last `parts` names of a path. A set's name is printed, so it never tells the user's.
std::string tail_of(const fs::path& folder, std::size_t parts) {
  const char* home = std::getenv("HOME");
  const fs::path inside = folder.lexically_relative(full_path(home != nullptr ? home : "/"));
  const fs::path shown = inside.empty() || *inside.begin() == ".." ? folder : full_path("/home" / inside);
  const std::vector<fs::path> names(shown.begin(), shown.end());
  fs::path tail;
  for (const fs::path& name : std::span(names).last(std::min(parts, names.size()))) tail /= name;
  return tail.string();
}

// The name of a set's folder, with as many folders above it as tell it from the others.
void name_sets(std::vector<Instance>& instances) {
  const auto folder_of = [](const Instance& instance) { return full_path(instance.set).parent_path(); };
  std::map<fs::path, std::string> names;
  for (const Instance& instance : instances) names[folder_of(instance)];
  for (auto& [folder, name] : names) {
    const auto is_ambiguous = [&, &own = folder](std::size_t parts) {
      return std::any_of(names.begin(), names.end(), [&](const auto& other) {
        return other.first != own && tail_of(other.first, parts) == tail_of(own, parts);
      });
    };
    std::size_t parts = 1;
    while (is_ambiguous(parts) && parts <= folder.native().size()) ++parts;
    name = stored_text(tail_of(folder, parts));
  }
  for (Instance& instance : instances) instance.set = names[folder_of(instance)];
}

std::string grid_hash_of(const Instance& instance) {
  return instance.name.substr(instance.name.rfind('@') + 1);
}

// What the instance is, whatever its set.
std::string identity_of(const Instance& instance) {
  return instance.family + grid_hash_of(instance) + "/" + instance.scenario;
}

bool is_gone(const fs::path& file) {
  std::error_code unreadable;
  return !fs::exists(file, unreadable);
}

// A set's name depends on what else a command names, and its folder may have been moved.
void keep_stored_sets(std::vector<Instance>& instances, const std::vector<Instance>& stored) {
  std::multimap<std::string, const Instance*> known;
  for (const Instance& file : stored) known.emplace(identity_of(file), &file);
  for (Instance& instance : instances) {
    const Instance* best = nullptr;
    const auto likeness = [&](const Instance& file) {
      return file.source == instance.source ? 3 : file.set == instance.set ? 2 : int{is_gone(file.source)};
    };
    for (auto [entry, end] = known.equal_range(identity_of(instance)); entry != end; ++entry) {
      if (likeness(*entry->second) > (best != nullptr ? likeness(*best) : 0)) best = entry->second;
    }
    if (best != nullptr) instance.set = best->set;
  }
}

void require_unchanged(const std::vector<Instance>& instances, const std::vector<Instance>& stored) {
  // A file is known by its path, and also by its name in its set, since a study may have been copied.
  const auto keys_of = [](const Instance& file) {
    return std::array{file.source, file.set + "/" + fs::path(file.source).filename().string()};
  };
  std::map<std::string, std::string> sources;
  std::set<std::pair<std::string, std::string>> contents;
  std::set<fs::path> folders;
  for (const Instance& instance : instances) {
    folders.insert(fs::path(instance.source).parent_path());
    for (const std::string& key : keys_of(instance)) {
      sources[key] = instance.source;
      contents.emplace(key, grid_hash_of(instance));
    }
  }
  for (const Instance& file : stored) {
    for (const std::string& key : keys_of(file)) {
      if (sources.contains(key) && !contents.contains({key, grid_hash_of(file)})) {
        fail("{}: {} has changed since the results folder measured it; restore it, or choose a new folder",
             sources[key], file.scenario.empty() ? "the map" : "its map " + file.family);
      }
    }
    if (folders.contains(fs::path(file.source).parent_path()) && !sources.contains(file.source) &&
        is_gone(file.source))
      fail("{}: the results folder has rows of it, and it is gone; restore it, or choose a new folder",
           file.source);
  }
}

bool same_queries(const Instance& a, const Instance& b) {
  return a.goals == b.goals && std::equal(a.queries.begin(), a.queries.end(), b.queries.begin(),
                                          b.queries.end(), [](auto& p, auto& q) { return p.ends == q.ends; });
}

}  // namespace

std::vector<Instance> named_for_folder(std::vector<Instance> instances, const std::vector<Instance>& stored) {
  name_sets(instances);
  keep_stored_sets(instances, stored);
  require_unchanged(instances, stored);

  std::map<std::string, std::string> first_sets;
  for (const Instance& file : stored) first_sets.emplace(file.full_name(), file.set);
  std::vector<Instance> distinct;
  std::map<std::string, std::size_t> places;
  for (Instance& instance : instances) {
    if (first_sets.emplace(instance.full_name(), instance.set).first->second != instance.set)
      instance.name = instance.set + "/" + instance.name;
    const auto [place, is_new] = places.emplace(instance.full_name(), distinct.size());
    if (is_new) {
      distinct.push_back(std::move(instance));
    } else if (!same_queries(distinct[place->second], instance)) {
      fail("two files named {} ask different queries of one grid; rename one",
           in_quotes(instance.scenario.empty() ? instance.family : instance.scenario));
    }
  }
  return distinct;
}

}  // namespace mazebench::bench
