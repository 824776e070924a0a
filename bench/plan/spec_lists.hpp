// Lists of solvers or generators, with lists of values for their parameters.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "mazebench/common/text.hpp"

namespace mazebench::bench {

// "bfs,astar:weight=1,2" gives "bfs", "astar:weight=1" and "astar:weight=2"; several lists multiply out.
// After a comma, a number, true or false continues the parameter before it, unless `is_name` knows it as a
// name. Throws InputError for too many.
std::vector<std::string> expand_specs(std::string_view text,
                                      const std::function<bool(std::string_view)>& is_name);

template <class Entry>
std::vector<std::string> expand_specs(std::string_view text, const std::vector<Entry>& catalog) {
  return expand_specs(text, [&](std::string_view name) { return has_named(catalog, name); });
}

// Two spellings of one spec would measure it twice.
[[noreturn]] inline void fail_same_specs(std::string_view one, std::string_view other) {
  fail("{} and {} are the same; give one of them", in_quotes(one), in_quotes(other));
}

// For a command that takes one. Throws InputError if the text is a list.
void require_one_spec(std::string_view text);

}  // namespace mazebench::bench
