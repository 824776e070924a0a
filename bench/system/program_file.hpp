// Another program, held open so that a rebuild during a run cannot take its place.
#pragma once

#include <sys/stat.h>

#include <string>
#include <vector>

#include "mazebench/bench/system/descriptor.hpp"

namespace mazebench::bench {

class ProgramFile {
 public:
  // Throws InputError unless it is a file that can be run.
  explicit ProgramFile(const std::string& path);

  // A name under which to start it. Throws std::runtime_error if it was overwritten in place.
  std::string name_to_start() const;
  // Its standard output and error. Throws InputError if it cannot start, or does not end soon.
  std::string output_for(std::vector<std::string> arguments) const;

 private:
  std::string path_;
  Descriptor file_;
  struct stat at_first_{};
};

}  // namespace mazebench::bench
