// Joins the manifests of the folders in a merge, and keeps track of which shards they finish.
#pragma once

#include <set>

#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/store/record.hpp"

namespace mazebench::bench {

class Shards {
 public:
  // Throws InputError if the folder is of another run. The output folder may be from before more solvers,
  // threads or repetitions were added.
  Record add(const std::filesystem::path& folder, bool is_output);

  const Json& manifest() const { return joined_; }
  int count() const { return count_; }
  std::vector<int> missing() const;

 private:
  void note_shard(Json& manifest, const Json& text, bool complete);

  Json joined_;
  int count_ = 0;
  std::set<int> finished_;
  bool has_whole_run_ = false;
};

}  // namespace mazebench::bench
