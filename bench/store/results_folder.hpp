// A run's folder, open for writing.
#pragma once

#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/store/record.hpp"
#include "mazebench/bench/store/record_file.hpp"
#include "mazebench/bench/store/summary.hpp"

namespace mazebench::bench {

// The sub-folder in which a run through Slurm keeps its shards.
inline constexpr const char* slurm_folder_name = "slurm";
// The one in which Python stores its grids, before the run begins.
inline constexpr const char* grids_folder_name = "grids";

// Throws InputError if the folder holds anything but a run or the beginnings of one.
void require_results_or_empty(const std::filesystem::path& folder);

// Whether its run was finished, and no row has gone missing since, or is to be retried. Throws InputError if
// it is damaged.
bool is_complete(const std::filesystem::path& folder, Troubles retry = {});
bool is_complete(const Json& manifest, const Record& record);

class ResultsFolder {
 public:
  // A merge that was killed has left the first rows of an attempt. It drops them, since it will copy them
  // again under the same number.
  enum class Use : std::uint8_t { measuring, merging };

  // Makes the folder, or resumes the run in it. Throws InputError, with nothing changed, if it is in use, is
  // damaged, or holds another kind of run.
  ResultsFolder(std::filesystem::path path, const std::function<Json()>& joined_manifest, Use use);

  const std::filesystem::path& path() const { return path_; }
  Json& manifest() { return manifest_; }
  void write_manifest() const;
  const Record& record() const { return record_; }

  // As the attempt that counts. Returns how many rows it wrote.
  std::size_t append(const CaseRows& rows);

  // Puts the record and the manifest back if another program has taken them away.
  void keep_in_place();

  // Writes the files that are derived from the rows, and updates the manifest.
  Summary finish(bool complete);
  // Those of a `finish` that is given up.
  void remove_partial_files() const;

 private:
  std::filesystem::path path_;
  Json manifest_;
  RecordFile file_;
  Record record_;
};

}  // namespace mazebench::bench
