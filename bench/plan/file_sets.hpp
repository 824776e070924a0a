// From the folders and patterns of a sweep to its files.
#pragma once

#include "mazebench/bench/plan/sweep.hpp"

namespace mazebench::bench {

// Replaces each folder and pattern among the maps and scenarios by its files, in the order of their names.
// Throws InputError for one that has none.
void expand_file_sets(Sweep& sweep);

}  // namespace mazebench::bench
