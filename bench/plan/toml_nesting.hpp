// toml++ recurses once for each level of an array and for each part of a dotted key, so it needs a guard.
#pragma once

#include <string_view>

namespace mazebench::bench {

// Throws InputError past the limit. What stands in strings and comments does not count.
void check_toml_nesting(std::string_view text);

}  // namespace mazebench::bench
