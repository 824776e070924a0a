// Runs a plan into a results folder.
#pragma once

#include "mazebench/bench/plan/plan.hpp"
#include "mazebench/bench/store/manifest.hpp"

namespace mazebench {

// By instance.
using GridHashes = std::map<std::string, Json>;

// Measures the cases that the folder lacks, prints the table, and returns the exit status.
// `earlier_hashes` are those of the run that this one repeats, if any.
int run_plan(const Plan& plan, const std::filesystem::path& folder, const GridHashes& earlier_hashes);

// One line for each case, in the order of measurement. Those that the folder has are left out.
void print_cases(const Plan& plan, const std::optional<std::filesystem::path>& folder);

std::string local_time(const char* format);

}  // namespace mazebench
