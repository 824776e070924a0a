// Gives what was read in format 1 the parts that later formats have, as far as they can be told.
#pragma once

#include "mazebench/bench/store/json.hpp"
#include "mazebench/bench/store/row.hpp"

namespace mazebench::bench {

void upgrade_from_format_1(Json& manifest);
void upgrade_from_format_1(Row& row);

}  // namespace mazebench::bench
