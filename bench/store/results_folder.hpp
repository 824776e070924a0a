// A run's folder, open for writing.
#pragma once

#include <chrono>
#include <functional>
#include <unordered_set>

#include "mazebench/bench/store/row.hpp"
#include "mazebench/bench/system/descriptor.hpp"

namespace mazebench {

using RowVisitor = std::function<void(const Json&)>;

// Reads a folder's rows, and returns how many bytes of the file they fill: a torn last line is left out.
// Throws InputError, with the line, for any other damage.
std::uintmax_t read_rows(const std::filesystem::path& folder, const RowVisitor& visit);

// The sub-folder in which a run through Slurm keeps its shards.
inline constexpr const char* slurm_folder_name = "slurm";

// Throws InputError if the folder holds anything but a run or the beginnings of one.
void require_results_or_empty(const std::filesystem::path& folder);

// What the folder's manifest becomes when this run is added to it. Throws InputError if it cannot be.
Json resumed_manifest(const std::filesystem::path& folder, const Json& manifest);

// Whether its run was finished, and no row has gone missing since. Throws InputError if it is damaged.
bool is_complete(const std::filesystem::path& folder);

class ResultsFolder {
 public:
  // Makes the folder, or resumes the run in it, and shows `visit` the rows that it has. Throws InputError,
  // with nothing changed, if it is in use, is damaged, or holds another kind of run.
  ResultsFolder(std::filesystem::path path, const Json& manifest, const RowVisitor& visit);

  const std::filesystem::path& path() const { return path_; }
  Json& manifest() { return manifest_; }
  bool has(std::uint64_t key) const { return keys_.contains(key); }
  std::size_t row_count() const { return keys_.size(); }

  // Passes over those that it already has.
  void append(const std::vector<Json>& rows);

  // Writes the files that are derived from the rows, shows each row to `visit`, and updates the manifest.
  void finish(bool complete, const RowVisitor& visit);

 private:
  void lock();
  void drop_torn_line(std::uintmax_t good_bytes);
  void write_manifest() const;

  std::filesystem::path path_;
  Json manifest_;
  Descriptor record_;
  std::unordered_set<std::uint64_t> keys_;
  std::chrono::steady_clock::time_point last_sync_ = std::chrono::steady_clock::now();
};

}  // namespace mazebench
