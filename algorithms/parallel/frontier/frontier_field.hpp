// Returns the distance to every cell under moves 4 or 8, from one wave.
//
// While the wave runs, each tile notes only the round that reached each of its cells. The steps within the
// rounds are worked out at the end, as the field is written from top to bottom.
#pragma once

#include <cmath>

#include "mazebench/algorithms/parallel/frontier/wave.hpp"

namespace mazebench::inline algorithms {

// It gives up, and returns nothing, once it is clearly slower than a rival that takes so much work for a
// cell. AnyProbe is Probe or NoProbe.
template <class AnyProbe>
std::optional<DistanceField> frontier_field(const Grid& grid, Moves moves, std::span<const Point> sources,
                                            AnyProbe& probe, std::size_t grain = default_frontier_grain,
                                            double rival_work = HUGE_VAL);

}  // namespace mazebench::inline algorithms
