// A seeded, quick relative of the fuzzers.
#include "../support.hpp"
#include "mazebench/grid/random.hpp"
#include "parsers.hpp"

namespace mazebench {
namespace {

std::string mutated(std::string bytes, Random& random) {
  for (int edits = 1 + random.below(3); edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = random.below(bytes.size());
    const int kind = random.below(5);
    if (kind == 0) bytes.resize(at);
    if (kind == 1) bytes.erase(at, 1 + random.below(4));
    if (kind == 2) bytes[at] = static_cast<char>(random.below(256));
    if (kind == 3) bytes.insert(at, bytes.substr(random.below(bytes.size()), 6));
    if (kind == 4) bytes.insert(at, "99999999999");
  }
  return bytes;
}

TEST(Parsers, AcceptTheirSamplesAndReadOrRefuseAnyDamage) {
  Random random(9);
  for (const FuzzedParser& parser : fuzzed_parsers()) {
    int refused = 0;
    for (const std::string& sample : parser.samples) {
      EXPECT_NO_THROW(parser.parse(sample)) << sample;
      for (int round = 0; round < 600; ++round) {
        const std::string damaged = mutated(sample, random);
        try {
          parser.parse(damaged);
        } catch (const InputError&) {
          ++refused;
        } catch (const std::exception& error) {
          FAIL() << parser.name << " threw " << error.what() << " on " << testing::PrintToString(damaged);
        }
      }
    }
    EXPECT_GT(refused, 0) << parser.name;
  }
}

}  // namespace
}  // namespace mazebench
