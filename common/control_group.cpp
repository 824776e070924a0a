#include "mazebench/common/control_group.hpp"

#include <algorithm>
#include <fstream>

#include "mazebench/common/text.hpp"

namespace mazebench::inline common {
namespace fs = std::filesystem;
namespace {

// Nothing for "max" or -1, which mean no limit.
std::optional<std::uint64_t> number_in(const fs::path& file, int place = 0) {
  std::ifstream words(file);
  std::string word;
  for (int i = 0; i <= place; ++i) words >> word;
  return words ? to_integer<std::uint64_t>(word) : std::nullopt;
}

std::optional<std::uint64_t> number_named(const fs::path& file, std::string_view name) {
  std::ifstream words(file);
  for (std::string word; words >> word;) {
    if (word == name && words >> word) return to_integer<std::uint64_t>(word);
  }
  return std::nullopt;
}

std::optional<std::uint64_t> free_memory_of(const fs::path& group) {
  const bool is_version_2 = fs::exists(group / "memory.max");
  const auto limit = number_in(group / (is_version_2 ? "memory.max" : "memory.limit_in_bytes"));
  // Version 1 writes no limit as a huge one.
  if (!limit || *limit >> 62 != 0) return std::nullopt;
  std::uint64_t held =
      number_in(group / (is_version_2 ? "memory.current" : "memory.usage_in_bytes")).value_or(0);
  // The kernel drops cached files before it kills anything.
  for (const char* cache : {"active_file", "inactive_file"})
    held -= std::min(
        held, number_named(group / "memory.stat", fmt::format("{}{}", is_version_2 ? "" : "total_", cache))
                  .value_or(0));
  return *limit - std::min(*limit, held);
}

}  // namespace

ControlGroups::ControlGroups(const fs::path& root) : root_(root) {
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string line; std::getline(lines, line);) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() < 3) continue;
    const std::vector<std::string_view> controllers = split(fields[1], ',');
    for (const auto& [name, groups] :
         {std::pair("cpu", &processor_groups_), std::pair("memory", &memory_groups_)}) {
      const bool is_version_2 = fields[1].empty();
      if (!is_version_2 && std::find(controllers.begin(), controllers.end(), name) == controllers.end())
        continue;
      std::error_code missing;
      fs::path mount = root / "sys/fs/cgroup" / fields[1];
      if (!fs::exists(mount, missing)) mount = root / "sys/fs/cgroup" / name;
      // A container sees its own group at the top, and not under its name.
      for (fs::path group = fs::path(fields[2].data()).relative_path();; group = group.parent_path()) {
        if (fs::exists(mount / group, missing)) groups->push_back(mount / group);
        if (group.empty()) break;
      }
    }
  }
}

const ControlGroups& ControlGroups::own() {
  static const ControlGroups groups("/");
  return groups;
}

std::optional<double> ControlGroups::processor_quota() const {
  std::optional<double> least;
  for (const fs::path& group : processor_groups_) {
    const bool is_version_2 = fs::exists(group / "cpu.max");
    const auto quota = number_in(group / (is_version_2 ? "cpu.max" : "cpu.cfs_quota_us"));
    if (!quota) continue;
    const auto period =
        is_version_2 ? number_in(group / "cpu.max", 1) : number_in(group / "cpu.cfs_period_us");
    const double processors = static_cast<double>(*quota) / static_cast<double>(period.value_or(100'000));
    least = std::min(least.value_or(processors), processors);
  }
  return least;
}

std::uint64_t ControlGroups::throttlings() const {
  std::uint64_t sum = 0;
  for (const fs::path& group : processor_groups_)
    sum += number_named(group / "cpu.stat", "nr_throttled").value_or(0);
  return sum;
}

std::optional<std::uint64_t> ControlGroups::free_memory() const {
  std::optional<std::uint64_t> least;
  for (const fs::path& group : memory_groups_) {
    if (const auto free = free_memory_of(group)) least = std::min(least.value_or(*free), *free);
  }
  return least;
}

std::uint64_t ControlGroups::memory_kills() const {
  for (const fs::path& group : memory_groups_) {
    for (const char* file : {"memory.events", "memory.oom_control"}) {
      if (const auto kills = number_named(group / file, "oom_kill")) return *kills;
    }
  }
  return number_named(root_ / "proc/vmstat", "oom_kill").value_or(0);
}

}  // namespace mazebench::inline common
