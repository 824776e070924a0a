// Lists of solvers or generators, with lists of values for their parameters.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace mazebench {

// "bfs,astar:weight=1,2" gives "bfs", "astar:weight=1" and "astar:weight=2"; several lists multiply out.
// After a comma, a number, true or false continues the parameter before it, unless `is_name` knows it as a
// name. Throws InputError for too many.
std::vector<std::string> expand_specs(std::string_view text,
                                      const std::function<bool(std::string_view)>& is_name);

template <class Entry>
std::vector<std::string> expand_specs(std::string_view text, const std::vector<Entry>& catalog) {
  return expand_specs(text, [&](std::string_view name) {
    return std::any_of(catalog.begin(), catalog.end(),
                       [&](const Entry& entry) { return entry.name == name; });
  });
}

// For a command that takes one. Throws InputError if the text is a list.
void require_one_spec(std::string_view text);

}  // namespace mazebench
