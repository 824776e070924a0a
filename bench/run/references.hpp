// The reference answers of an instance. They are searched on all cores before any case is timed, and those
// that took long are kept in the results folder.
#pragma once

#include <filesystem>

#include "mazebench/bench/trial/judge.hpp"

namespace mazebench::bench {

inline constexpr const char* references_folder_name = "references";

class References {
 public:
  // Gives the judges the answers that the folder has for them.
  References(const std::filesystem::path& results, const GridProblem& problem,
             const std::string& terrain_hash, std::vector<Judge*> judges);

  // Searches for every judge that has no answer yet.
  void search_all();
  // Keeps the answers so far, if that saves a later run some time.
  void keep();

 private:
  void recall();

  const Grid& grid_;
  std::vector<Judge*> judges_;
  std::filesystem::path file_;
  double kept_s_ = 0;  // of searching
};

}  // namespace mazebench::bench
