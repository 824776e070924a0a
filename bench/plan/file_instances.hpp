// Instances from users' maze files and scenario files.
#pragma once

#include "mazebench/bench/plan/instance.hpp"

namespace mazebench::bench {

// Logs what the readers chose, and which scenario rows are at fault. `stored` are the files that the results
// folder has. Throws InputError.
std::vector<Instance> file_instances(const Sweep& sweep, const std::vector<Instance>& stored);

}  // namespace mazebench::bench
