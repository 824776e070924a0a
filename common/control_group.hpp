// What a container or a batch system allows this process, through control groups of version 1 or 2.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace mazebench::inline common {

// A limit may be on a group above the process, so every ancestor counts.
class ControlGroups {
 public:
  // `root` holds proc/ and sys/.
  explicit ControlGroups(const std::filesystem::path& root);
  // Those of this process.
  static const ControlGroups& own();

  // In processors. Nothing if there is no quota.
  std::optional<double> processor_quota() const;
  // How often the quota has made the group wait.
  std::uint64_t throttlings() const;

  // The limit less what the group holds and cannot give back. Nothing if there is no limit.
  std::optional<std::uint64_t> free_memory() const;
  // How many processes the kernel has killed for lack of memory: in the group if it counts that, or else at
  // all.
  std::uint64_t memory_kills() const;

 private:
  std::filesystem::path root_;
  // Each from the process's own group upwards.
  std::vector<std::filesystem::path> processor_groups_;
  std::vector<std::filesystem::path> memory_groups_;
};

}  // namespace mazebench::inline common
