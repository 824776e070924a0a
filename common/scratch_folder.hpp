// A private folder under TMPDIR that goes with its owner.
#pragma once

#include <filesystem>

namespace mazebench::inline common {

// The owner holds a lock on it. A killed owner cannot clean up, so the next process that makes one removes
// the user's scratch folders that nobody holds.
class ScratchFolder {
 public:
  // Throws std::runtime_error if it cannot be made.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  int lock_ = -1;
};

// Removes this user's files and folders in `parent` whose names start with the prefix, unless they are
// locked.
void remove_abandoned(const std::filesystem::path& parent, std::string_view prefix);

// On NFS a lock may hold on one host only, so each host needs a prefix of its own.
std::string on_this_host(std::string_view prefix);

// Locks an open file or folder for as long as it stays open. False if remove_abandoned came first.
bool hold(int descriptor, const std::filesystem::path& path);

}  // namespace mazebench::inline common
