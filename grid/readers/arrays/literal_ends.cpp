#include "mazebench/grid/readers/arrays/literal_ends.hpp"

#include <algorithm>
#include <cmath>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/point_text.hpp"
#include "mazebench/grid/readers/text/separated.hpp"

namespace mazebench::readers {
namespace {

struct StatedEnd {
  std::optional<int> first;
  std::optional<int> second;
  // Then the first is x.
  bool names_its_axes = false;
  // Something of that name is there, even if it is no point.
  std::size_t line = 0;

  std::optional<Point> point(bool row_first) const {
    if (!first || !second) return std::nullopt;
    return row_first && !names_its_axes ? Point{*second, *first} : Point{*first, *second};
  }
};

bool is_one_of(std::string_view word, std::string_view words) {
  const std::vector<std::string_view> all = split_words(words);
  return std::find(all.begin(), all.end(), word) != all.end();
}

// What follows the role in a name such as "startpos" or "mazegoalx". Nothing if it has another role.
std::optional<std::string> after_role(std::string name, std::string_view roles) {
  if (name.starts_with("maze")) name.erase(0, 4);
  for (const std::string_view role : split_words(roles)) {
    if (!name.starts_with(role)) continue;
    name.erase(0, role.size());
    for (const std::string_view noun : {"ing", "position", "pos", "point", "node", "cell", "state",
                                        "location", "loc", "coordinates", "coords", "coord", "xy", "s"}) {
      if (name.starts_with(noun)) name.erase(0, noun.size());
    }
    return name;
  }
  return std::nullopt;
}

std::optional<int> whole_number(std::string_view word) {
  const double number = to_real(word).value_or(0.5);
  return std::abs(number) < 1e9 && number == std::floor(number) ? std::optional(static_cast<int>(number))
                                                                : std::nullopt;
}

// Empty for the whole point. Nothing if the value has another role.
std::optional<std::string> axis_of(const Literals::Value& value, const Literals& literals,
                                   std::string_view roles) {
  const Literals::Scope& scope = literals.scopes[value.scope];
  std::optional<std::string> axis = after_role(plain_name(value.name), roles);
  for (const std::string_view outer : {scope.name, literals.scopes[scope.outer].name}) {
    if (!axis && after_role(plain_name(outer), roles) == "")
      axis = after_role(fmt::format("_{}", plain_name(value.name)), "_");
  }
  return axis && (axis->empty() || is_one_of(*axis, "x col column c j y row r i")) ? axis : std::nullopt;
}

// A name outside brackets comes before a function's default argument.
StatedEnd stated_end(const Literals& literals, std::string_view roles) {
  StatedEnd end;
  for (const bool is_outermost : {true, false}) {
    for (const Literals::Value& value : literals.values) {
      if ((value.scope == 0) != is_outermost || end.point(false)) continue;
      const std::optional<std::string> axis = axis_of(value, literals, roles);
      if (!axis) continue;
      const std::vector<std::string_view> words = split_values(value.source.text.substr(0, 100));
      const std::optional<int> number = words.empty() ? std::nullopt : whole_number(words[0]);
      if (axis->empty()) {
        end = {number, words.size() == 2 ? whole_number(words[1]) : std::nullopt,
               plain_name(value.name).ends_with("xy"), value.source.number};
      } else {
        (is_one_of(*axis, "x col column c j") ? end.first : end.second) = number;
        end.names_its_axes = true;
        end.line = value.source.number;
      }
    }
  }
  return end;
}

}  // namespace

void add_ends_beside(Maze& maze, const Literals& literals, const ReadOptions& options) {
  const StatedEnd start = maze.starts.empty()
                              ? stated_end(literals, "start source src entrance entry begin init from")
                              : StatedEnd{};
  const StatedEnd goal = maze.goals.empty()
                             ? stated_end(literals, "goal end target exit finish destination dest stop to")
                             : StatedEnd{};
  const auto fits = [&](bool row_first) {
    const auto is_on_floor = [&](std::optional<Point> point) { return !point || maze.grid.is_open(*point); };
    return is_on_floor(start.point(row_first)) && is_on_floor(goal.point(row_first));
  };
  const bool row_first = fits(true) || !fits(false);
  const auto take = [&](const StatedEnd& end, Path& marks, std::string_view role) {
    const std::optional<Point> point = end.point(row_first);
    if (point && fits(row_first)) {
      marks = {*point};
      if (point != end.point(!row_first))
        options.note(fmt::format("read the {0} on line {1} as ({2}); --{0} takes x,y", role, end.line,
                                 row_first ? "row, column" : "x, y"));
    } else if (end.line != 0) {
      options.note(fmt::format("passed over the {0} on line {1}, since {2}; give it with --{0}", role,
                               end.line,
                               point ? "the ends are not both on the floor, unless --invert is needed"
                                     : "it is not two plain numbers"));
    }
  };
  take(start, maze.starts, "start");
  take(goal, maze.goals, "goal");
}

}  // namespace mazebench::readers
