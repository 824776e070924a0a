// Files that must stay as they are while a run lasts, since each new worker reads them again.
#pragma once

#include <filesystem>
#include <vector>

namespace mazebench::bench {

class WatchedFiles {
 public:
  void add(const std::filesystem::path& file);
  // Throws std::runtime_error.
  void require_unchanged() const;

 private:
  std::vector<std::pair<std::filesystem::path, std::filesystem::file_time_type>> written_at_;
};

}  // namespace mazebench::bench
