// Gives what was read in format 1 the parts that later formats have, as far as they can be told.
#pragma once

#include "mazebench/bench/store/json.hpp"
#include "mazebench/bench/store/row.hpp"

namespace mazebench::bench {

inline bool is_of_format_1(const Json& manifest) { return manifest.at("format_version") == 1; }

void upgrade_from_format_1(Json& manifest);
void upgrade_from_format_1(Row& row);

// The format does not say which file an instance comes from. But in a joined manifest, a name with more grids
// than files shows that a map has changed. Throws InputError then.
void require_a_file_for_each_grid(const Json& manifest);

}  // namespace mazebench::bench
