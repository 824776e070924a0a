#pragma once

#include "mazebench/bench/run/study.hpp"

namespace mazebench::bench {

// One line for each case, in the order of measurement. Those that the folder has are left out.
void print_cases(const Study& study, const std::optional<std::filesystem::path>& folder);

}  // namespace mazebench::bench
