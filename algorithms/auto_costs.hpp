// The part of auto that answers costs, fields and several goals.
#pragma once

#include "mazebench/algorithms/parallel/tiles/tiles_first.hpp"

namespace mazebench::solvers {

// The search by tiles, which gives way to the best serial search where it proves the slower.
TilesFirst tiles_before_serial(const Setup& setup);

// The same after a short try of A*, for near ends and for ground that is all cheap.
std::unique_ptr<Solver> prepare_auto_with_costs(const Setup& setup);

}  // namespace mazebench::solvers
