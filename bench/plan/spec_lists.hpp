// Lists of solvers or generators, with lists of values for their parameters.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/parameters.hpp"

namespace mazebench::bench {

// "bfs,astar:weight=1,2" gives "bfs", "astar:weight=1" and "astar:weight=2"; several lists multiply out.
// After a comma, a word that the parameter before it allows continues its list. So does a number, true or
// false, unless it is a name. `declared` has the parameters of each name. Throws InputError for too many.
std::vector<std::string> expand_specs(
    std::string_view text, const std::map<std::string, std::vector<Parameter>, std::less<>>& declared);

template <class Entry>
std::vector<std::string> expand_specs(std::string_view text, const std::vector<Entry>& catalog) {
  std::map<std::string, std::vector<Parameter>, std::less<>> declared;
  for (const Entry& entry : catalog) {
    if constexpr (requires { entry.all_parameters(); }) {
      declared.emplace(entry.name, entry.all_parameters());
    } else {
      declared.emplace(entry.name, entry.parameters);
    }
  }
  return expand_specs(text, declared);
}

// Two spellings of one spec would measure it twice.
[[noreturn]] inline void fail_same_specs(std::string_view one, std::string_view other) {
  fail("{} and {} are the same; give one of them", in_quotes(one), in_quotes(other));
}

// For a command that takes one. Throws InputError if the text is a list.
void require_one_spec(std::string_view text);

}  // namespace mazebench::bench
