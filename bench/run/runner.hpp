// Runs a study into a results folder.
#pragma once

#include "mazebench/bench/run/study.hpp"

namespace mazebench::bench {

// Measures the cases that the folder lacks, prints the table, and returns the exit status.
int run_study(const Study& study, const std::filesystem::path& folder);

}  // namespace mazebench::bench
