// A sweep as the manifest holds it.
#pragma once

#include "mazebench/bench/plan/sweep.hpp"
#include "mazebench/bench/store/row.hpp"

namespace mazebench {

Json describe_sweep(const Sweep& sweep);

}  // namespace mazebench
