#include "mazebench/generators/generator.hpp"

// One line for each generator: the function in its file that describes it.
#define MAZEBENCH_GENERATORS(ENTRY) \
  ENTRY(backtracker)                \
  ENTRY(kruskal)                    \
  ENTRY(prim)                       \
  ENTRY(wilson)                     \
  ENTRY(aldous_broder)              \
  ENTRY(eller)                      \
  ENTRY(sidewinder)                 \
  ENTRY(binary_tree)                \
  ENTRY(hunt_and_kill)              \
  ENTRY(growing_tree)               \
  ENTRY(division)                   \
  ENTRY(spiral)                     \
  ENTRY(rooms)                      \
  ENTRY(cave)                       \
  ENTRY(random)                     \
  ENTRY(open)

#define MAZEBENCH_DECLARE(function) GeneratorInfo function();
#define MAZEBENCH_DESCRIBE(function) generators::function(),

namespace mazebench {
namespace generators {
MAZEBENCH_GENERATORS(MAZEBENCH_DECLARE)
}

const std::vector<GeneratorInfo>& builtin_generators() {
  static const std::vector<GeneratorInfo> catalog{MAZEBENCH_GENERATORS(MAZEBENCH_DESCRIBE)};
  return catalog;
}

}  // namespace mazebench
