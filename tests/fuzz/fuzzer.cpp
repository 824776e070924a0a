// The libFuzzer target for the parser whose name ends this program's.
#include <cerrno>
#include <fstream>

#include "mazebench/common/text.hpp"
#include "parsers.hpp"

namespace {

const mazebench::FuzzedParser& parser() {
  static const std::string_view name = mazebench::split(program_invocation_short_name, '-').back();
  static const auto& found = mazebench::find_named(mazebench::fuzzed_parsers(), name, "parser");
  return found;
}

}  // namespace

// Seeds the corpus folder, which is the last argument.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  int number = 0;
  for (const std::string& sample : parser().samples)
    std::ofstream(fmt::format("{}/sample-{}", (*argv)[*argc - 1], ++number)) << sample;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    parser().parse({bytes, size});
  } catch (const mazebench::InputError&) {
    return 0;
  }
  return 0;
}
