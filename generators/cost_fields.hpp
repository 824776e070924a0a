// The costs that the shared parameter `terrain` lays over a finished maze.
#pragma once

#include "mazebench/grid/grid.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::generators {

enum class CostField : std::uint8_t { none, noise, hills, patches, margins };

inline constexpr std::array<std::string_view, 5> cost_field_names{"none", "noise", "hills", "patches",
                                                                  "margins"};

// Whole costs from 1 to `most`.
CellCosts make_costs(CostField field, const Grid& grid, int most, Random& random);

}  // namespace mazebench::generators
