// The pictures that a report shows: one for each generator's family, and one for each map.
#pragma once

#include "mazebench/bench/plan/instance.hpp"

namespace mazebench::bench {

inline constexpr const char* pictures_folder_name = "mazes";

// Within the results folder. The subject is a generator as typed, or a map's instance.
std::string picture_file(const std::string& subject);

// Does nothing if the folder has that picture.
void save_picture(const std::filesystem::path& folder, const Instance& instance, const GridProblem& problem,
                  const Catalog& catalog);

}  // namespace mazebench::bench
