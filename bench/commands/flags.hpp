#pragma once

#include "mazebench/bench/commands/commands.hpp"

namespace mazebench::bench {

// Parses the command line and runs its command. Throws InputError for bad usage.
int dispatch(const Program& program, const std::vector<std::string>& arguments);

}  // namespace mazebench::bench
