#include "mazebench/bench/system/build.hpp"

#include <boost/version.hpp>
#include <hwy/highway.h>
#include <nlohmann/json.hpp>
#include <spdlog/version.h>
#include <tbb/version.h>

#include "build_info.hpp"
#include "mazebench/bench/system/program_image.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/hash.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

using Json = nlohmann::ordered_json;

// Those that bear on speed. Clang also records paths, which are nobody else's business.
std::vector<std::string_view> code_flags(std::string_view command) {
  std::vector<std::string_view> flags = split_words(command);
  std::erase_if(flags, [](std::string_view word) {
    const bool shapes_code =
        word.starts_with("-O") || word.starts_with("-m") || word.starts_with("-f") || word == "-g";
    return !shapes_code || word.starts_with("-frecord-") || word.find('/') != std::string_view::npos;
  });
  return flags;
}

bool optimises(const std::vector<std::string_view>& flags) {
  std::string_view level = "-O0";
  for (const std::string_view flag : flags) {
    if (flag.starts_with("-fsanitize=")) return false;
    if (flag.starts_with("-O")) level = flag;
  }
  return level != "-O0" && level != "-Og";
}

// Its source files may have been compiled in several ways.
Json describe_program(const ProgramBuild& program) {
  bool optimised = program.optimised;
  std::vector<std::string> ways;
  for (const std::string& command : recorded_compiler_commands()) {
    const std::vector<std::string_view> flags = code_flags(command);
    optimised = optimised && optimises(flags);
    const std::string way = fmt::format("{}", fmt::join(flags, " "));
    if (std::find(ways.begin(), ways.end(), way) == ways.end()) ways.push_back(way);
  }
  return {{"compiler", trim(program.compiler)},
          {"type", program.type},
          {"flags", fmt::format("{}", fmt::join(ways, "; "))},
          {"optimised", optimised}};
}

}  // namespace

std::string binary_hash() {
  static const std::string hex = [] {
    Hash hash = Hash().add(read_file("/proc/self/exe"));
    for (const std::string& library : own_libraries()) hash.add(hash_of_file(library));
    return hash.hex();
  }();
  return hex;
}

std::string loaded_code_hash() {
  static const std::string hex = [] {
    Hash hash = Hash().add(binary_hash());
    for (const std::string& library : loaded_libraries()) hash.add(read_file(library));
    return hash.hex();
  }();
  return hex;
}

Json describe_build(const ProgramBuild& program) {
  return {{"version", MAZEBENCH_VERSION},
          {"commit", build_info::commit},
          {"binary", binary_hash()},
          {"compiler", build_info::compiler},
          {"type", build_info::type},
          {"flags", trim(build_info::flags)},
          {"optimised", this_build.optimised && std::string_view(build_info::flags).find("-fsanitize=") ==
                                                    std::string_view::npos},
          {"program", describe_program(program)},
          {"libraries",
           {{"oneTBB", TBB_runtime_version()},
            {"Google Benchmark", build_info::benchmark_version},
            {"Boost", fmt::format("{}.{}", BOOST_VERSION / 100000, BOOST_VERSION / 100 % 1000)},
            {"Highway", fmt::format("{}.{}.{}", HWY_MAJOR, HWY_MINOR, HWY_PATCH)},
            {"fmt", fmt::format("{}.{}", FMT_VERSION / 10000, FMT_VERSION / 100 % 100)},
            {"spdlog", fmt::format("{}.{}", SPDLOG_VER_MAJOR, SPDLOG_VER_MINOR)}}}};
}

}  // namespace mazebench::bench
