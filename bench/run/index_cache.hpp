// Indexes that are kept between runs, one file each.
//
// A file is a line of JSON, the index's files end to end, and a checksum of all that. It gets its name only
// once it is whole. A run never uses it in place, but checks it while copying it out, so runs that share the
// folder need no lock.
#pragma once

#include "mazebench/bench/measure/index.hpp"
#include "mazebench/bench/store/manifest.hpp"

namespace mazebench::bench {

class IndexCache {
 public:
  // Throws InputError if the folder cannot be made.
  IndexCache(std::filesystem::path folder, StopToken stop);

  // The key holds all that the index and its cost depend on. A file that cannot be used is a warning.
  std::optional<Index> find(const Json& key, const Limits& limits) const;
  // A failure is a warning, since the run can go on without the cache.
  void keep(const Json& key, const Index& index) const;

 private:
  std::filesystem::path file_for(const Json& key) const;

  std::filesystem::path folder_;
  StopToken stop_;
};

}  // namespace mazebench::bench
