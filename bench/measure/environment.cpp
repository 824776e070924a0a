#include "mazebench/bench/measure/environment.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "mazebench/bench/measure/allocation_hooks.hpp"
#include "mazebench/bench/system/child_process.hpp"
#include "mazebench/bench/system/program_image.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(), [&](auto prefix) { return text.starts_with(prefix); });
}

// The first three are OpenMP's, but a solver may need them to work at all.
bool is_passed_on(std::string_view variable) {
  return starts_with_any(variable, {"OMP_STACKSIZE=", "OMP_SCHEDULE=", "OMP_CANCELLATION=", "LD_PRELOAD=",
                                    "GLIBC_TUNABLES=", "MALLOC_", "TBB_MALLOC_"});
}

// Google Benchmark takes its flags from the environment too.
bool is_ignored(std::string_view variable) {
  return starts_with_any(variable, {"OMP_", "GOMP_", "KMP_", "BENCHMARK_"}) && !is_passed_on(variable);
}

cpu_set_t processors_at_start;

// The loader calls this before any library's constructor.
[[gnu::used, gnu::section(".preinit_array")]] void (*note_processors)(int, char**, char**) =
    [](int, char**, char**) { sched_getaffinity(0, sizeof processors_at_start, &processors_at_start); };

}  // namespace

std::vector<std::string> worker_environment(int threads, const std::vector<int>& processors) {
  std::vector<std::string> variables = own_environment();
  std::erase_if(variables, is_ignored);
  variables.push_back(fmt::format("OMP_NUM_THREADS={}", threads));
  if (processors.empty()) return variables;
  variables.push_back(fmt::format("OMP_PLACES={{{}}}", fmt::join(processors, "},{")));
  variables.emplace_back("OMP_PROC_BIND=close");
  return variables;
}

std::vector<std::string> program_environment(int threads) {
  std::vector<std::string> variables = own_environment();
  // With these, loading OpenMP would bind the program, and all threads that it starts, to one processor.
  std::erase_if(variables,
                [](auto& variable) { return starts_with_any(variable, {"OMP_PLACES=", "OMP_PROC_BIND="}); });
  for (const std::string_view name :
       {"OMP_NUM_THREADS=", "OPENBLAS_NUM_THREADS=", "MKL_NUM_THREADS=", "NUMBA_NUM_THREADS=",
        "RAYON_NUM_THREADS=", "JULIA_NUM_THREADS=", "GOMAXPROCS="}) {
    std::erase_if(variables, [&](const std::string& variable) { return variable.starts_with(name); });
    variables.push_back(fmt::format("{}{}", name, threads));
  }
  return variables;
}

InheritedSettings inherited_settings() {
  InheritedSettings settings;
  for (const std::string& variable : own_environment()) {
    const std::size_t equals = variable.find('=');
    const std::pair entry(variable.substr(0, equals), variable.substr(equals + 1));
    if (is_ignored(variable)) settings.ignored.insert(entry);
    if (is_passed_on(variable) && !entry.second.empty()) settings.passed_on.insert(entry);
  }
  return settings;
}

void restore_processors() {
  if (CPU_COUNT(&processors_at_start) > 0 && !inherited_settings().ignored.empty())
    sched_setaffinity(0, sizeof processors_at_start, &processors_at_start);
}

void require_standard_allocator() {
  if (!can_count_allocations()) return;
  constexpr const char* operator_new = "_Znwm";
  for (const char* symbol : {"malloc", operator_new}) {
    const std::string library = library_that_defines(symbol);
    const std::string name = std::filesystem::path(library).filename();
    if (name.empty() || starts_with_any(name, {"libc.so", "libc-", "libstdc++", "libc++"})) continue;
    fail(
        "{} replaces the allocator, so memory cannot be counted; "
        "take it out of LD_PRELOAD, or do not link it",
        library);
  }
}

}  // namespace mazebench::bench
