#include "mazebench/grid/readers/text/values.hpp"

#include <algorithm>
#include <cmath>

#include "mazebench/common/text.hpp"

namespace mazebench::readers {
namespace {

double value_of(Symbol symbol) {
  const double value = number_of(symbol).value_or(0);
  return std::isnan(value) ? HUGE_VAL : value;
}

bool all_among(const Symbols& symbols, std::initializer_list<double> values) {
  return std::all_of(symbols.begin(), symbols.end(), [&](Symbol symbol) {
    return std::find(values.begin(), values.end(), value_of(symbol)) != values.end();
  });
}

// A robot's occupancy grid has -1 for unknown, 0 for free and 100. Its saved picture has 0, 205 and 254.
std::optional<Symbol> free_value_of_robot(const Symbols& values) {
  if (all_among(values, {-1, 0, 100})) return U'0';
  if (all_among(values, {0, 205, 254})) return symbol_of_number(254);
  return std::nullopt;
}

// Of two values in rising order: the floor, and whether that is a guess.
std::pair<Symbol, bool> floor_of_pair(Symbol low, Symbol high) {
  if (std::isinf(value_of(high)) || (low == U'0' && high == U'1')) return {low, false};
  if (value_of(low) < 0) return {high, !std::isinf(value_of(low))};
  // As in a picture, where walls are black.
  return {low == U'0' && value_of(high) == 255 ? high : low, true};
}

// One or two values that stand once each mark the ends, if the rest is a plain maze.
void take_marks(Symbols& values, std::size_t plain, const Census& census, Legend& legend,
                const ReadOptions& options) {
  const auto occurring_once = [&](std::initializer_list<double> but) {
    Symbols found = values;
    std::erase_if(
        found, [&](Symbol value) { return census.symbols.at(value).count > 1 || all_among({value}, but); });
    return found;
  };
  // A lone 1 is more often a wall than a mark.
  Symbols marks = occurring_once({0, 1, HUGE_VAL});
  if (values.size() != marks.size() + plain) marks = occurring_once({0, HUGE_VAL});
  if (marks.empty() || marks.size() > 2 || values.size() != marks.size() + plain) return;
  std::erase_if(values, [&](Symbol value) { return among(value, marks); });
  legend[marks.front()] = Meaning::start;
  legend[marks.back()] = Meaning::goal;
  options.note(marks.size() == 1
                   ? fmt::format("the one {} was read as the goal; --goal chooses another", shown(marks))
                   : fmt::format("the one {} was read as the start, and the one {} as the goal; --start and "
                                 "--goal choose others",
                                 shown(marks[0]), shown(marks[1])));
}

}  // namespace

bool holds_values(const Census& census) {
  bool has_other_number = false;
  for (const auto& [symbol, sighting] : census.symbols) {
    if (!number_of(symbol) && marker_meaning(symbol) == Meaning::floor) return false;
    has_other_number = has_other_number || (number_of(symbol) && !among(symbol, U"01"));
  }
  return has_other_number;
}

ValueLegend read_values(const Census& census, const ReadOptions& options) {
  ValueLegend read;
  const Symbols named = named_walls(census, options);
  Symbols values;
  for (const auto& [symbol, sighting] : census.symbols) {
    read.legend[symbol] = marker_meaning(symbol);
    if (among(symbol, named) || number_of(symbol)) (among(symbol, named) ? read.walls : values) += symbol;
  }
  std::sort(values.begin(), values.end(), [](Symbol a, Symbol b) { return value_of(a) < value_of(b); });

  if (!options.walls.empty()) {
    take_marks(values, 1, census, read.legend, options);
    read.floors = values;
    if (values.size() > 1) {
      options.note(
          fmt::format("{} were all read as {}; if they are costs, they are lost without --costs values",
                      shown(values), options.invert ? "wall" : "floor"));
    }
  } else {
    std::optional<Symbol> floor = free_value_of_robot(values);
    if (!floor) take_marks(values, 2, census, read.legend, options);
    if (!floor && values.size() > 2) {
      fail(
          "{}: it has the values {}; if they are costs, read them with --costs values, and if each is simply "
          "wall or floor, name the walls' values with --walls",
          census.place_of(values[2]), shown(values));
    }
    if (!floor) std::tie(floor, read.may_be_swapped) = floor_of_pair(values.front(), values.back());
    for (const Symbol value : values) (value == floor ? read.floors : read.walls) += value;
  }
  for (const Symbol wall : read.walls) read.legend[wall] = Meaning::wall;
  return read;
}

}  // namespace mazebench::readers
