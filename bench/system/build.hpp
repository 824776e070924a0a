// The program that a run's numbers come from.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "mazebench/bench/program_build.hpp"

namespace mazebench::bench {

// Of the binary and its own shared libraries, in which a competition entry lies.
std::string binary_hash();
// With the system's libraries too.
std::string loaded_code_hash();

// The library's build, with that of the program which links it under "program".
nlohmann::ordered_json describe_build(const ProgramBuild& program);

}  // namespace mazebench::bench
