// Each parser that we wrote, with samples to start from. libFuzzer and the property test share this list.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace mazebench {

struct FuzzedParser {
  std::string name;
  // Must return or throw InputError, whatever the bytes.
  std::function<void(std::string_view)> parse;
  std::vector<std::string> samples;
};

const std::vector<FuzzedParser>& fuzzed_parsers();

}  // namespace mazebench
