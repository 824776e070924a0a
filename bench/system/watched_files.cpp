#include "mazebench/bench/system/watched_files.hpp"

namespace mazebench::bench {

void WatchedFiles::add(const std::filesystem::path& file) {
  std::error_code gone;
  written_at_.emplace_back(file, std::filesystem::last_write_time(file, gone));
}

void WatchedFiles::require_unchanged() const {
  for (const auto& [file, time] : written_at_) {
    if (std::error_code gone; std::filesystem::last_write_time(file, gone) != time)
      throw std::runtime_error(file.lexically_normal().string() + ": the program changed during the run");
  }
}

}  // namespace mazebench::bench
