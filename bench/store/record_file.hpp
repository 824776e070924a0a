// runs.jsonl, open for appending and locked against other runs.
#pragma once

#include <chrono>
#include <filesystem>

#include "mazebench/bench/system/descriptor.hpp"

namespace mazebench::bench {

class RecordFile {
 public:
  RecordFile() = default;
  // Makes it and its folder if need be. Throws InputError if another run holds it.
  explicit RecordFile(std::filesystem::path path);

  // Drops what follows, and ends the last line.
  void keep_only(std::uintmax_t bytes);
  void append(std::string_view lines);
  void sync();

  // An editor or a sync tool may have removed or replaced the file. This puts the rows back, and says whether
  // it had to. Throws std::runtime_error if another program has written into the file itself.
  bool restore();

 private:
  std::filesystem::path path_;
  Descriptor file_;
  std::uintmax_t bytes_ = 0;
  std::chrono::steady_clock::time_point last_sync_ = std::chrono::steady_clock::now();
};

}  // namespace mazebench::bench
