// The files of one index, in a folder that the harness owns, so that none outlives a killed worker.
#pragma once

#include <vector>

#include "mazebench/common/scratch_folder.hpp"

namespace mazebench::bench {

class IndexFiles {
 public:
  const std::filesystem::path& folder() const { return folder_.path(); }
  // What the solver gets as Setup::index. It may write other files beside it, and they count too.
  std::filesystem::path path() const { return folder() / "index"; }

  // Relative to the folder, in order. A link is no file of its own.
  std::vector<std::filesystem::path> names() const;
  std::int64_t bytes() const;
  // Whether names and bytes say all: there is no link, no program and no empty folder.
  bool are_plain() const;
  // A value that differs once a file has been added, removed or written to.
  std::uint64_t stamp() const;

  // Solvers seldom check their writes, so a cut-off index would pass for the solver's fault. Throws
  // std::runtime_error if the disk is full or a file has reached the largest size allowed.
  void require_room() const;

 private:
  ScratchFolder folder_;
};

}  // namespace mazebench::bench
