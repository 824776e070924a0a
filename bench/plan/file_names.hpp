// The names and sets under which a results folder keeps its maps.
#pragma once

#include "mazebench/bench/plan/instance.hpp"

namespace mazebench::bench {

// Each `set` comes in as the file whose folder is the set, and leaves as its name. A file that is given twice
// is kept once, and a copy in a further set becomes SET/FILE@HASH. What the folder has `stored` keeps its
// names. Throws InputError if one of those files has changed or is gone.
std::vector<Instance> named_for_folder(std::vector<Instance> instances, const std::vector<Instance>& stored);

}  // namespace mazebench::bench
