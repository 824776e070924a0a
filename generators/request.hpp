// The checks that generate() makes before it allocates, for callers that plan ahead.
#pragma once

#include "mazebench/generators/generator.hpp"

namespace mazebench::generators {

struct GeneratorRequest {
  const GeneratorInfo* info;
  Parameters parameters;

  bool has_costs() const;
};

// Throws InputError for an unknown name or parameter, a bad size, or a maze that cannot fit in memory.
GeneratorRequest check_request(std::string_view spec, int width, int height,
                               const std::vector<GeneratorInfo>& catalog);

}  // namespace mazebench::generators
