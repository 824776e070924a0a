// The running program and its libraries, as they lie in memory and on disk.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace mazebench::bench {

// Maps the pages of code and of small constant data, which would otherwise be faulted in as they are first
// used.
void fault_in_program();

// Where the global and static variables are.
std::vector<std::span<char>> global_variables();

// The files of the shared libraries that are loaded.
std::vector<std::string> loaded_libraries();
// Without the system's, whose upgrade is no reason to stop a run.
std::vector<std::string> own_libraries();

// The file of the first library that defines the symbol, or "" if none does. The program itself is passed
// over.
std::string library_that_defines(const char* symbol);

// The command lines that the compiler left in the program under -frecord-gcc-switches.
std::vector<std::string> recorded_compiler_commands();

}  // namespace mazebench::bench
