// What a run inherits from its shell that could change a solver's time or memory.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace mazebench::bench {

// This process's environment, without what would override the harness, and with OpenMP set to these threads
// and to the processors that they are pinned to, if any.
std::vector<std::string> worker_environment(int threads, const std::vector<int>& processors);

// This process's environment, with the thread pools of other languages set to these threads too.
std::vector<std::string> program_environment(int threads);

struct InheritedSettings {
  std::map<std::string, std::string> ignored;
  // These reach the solvers.
  std::map<std::string, std::string> passed_on;
};
InheritedSettings inherited_settings();

// Under OMP_PROC_BIND and the like, OpenMP binds a program to one processor as it loads. This undoes that.
void restore_processors();

// Throws InputError, naming the library, if another allocator than the C library's is loaded.
void require_standard_allocator();

}  // namespace mazebench::bench
