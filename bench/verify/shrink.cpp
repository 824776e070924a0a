#include "mazebench/bench/verify/shrink.hpp"

#include <algorithm>
#include <utility>

namespace mazebench::bench {
namespace {

// After a change to the grid, each cell takes the cost that its source had.
void carry_costs(Exercise& exercise, auto source_of) {
  if (exercise.costs.empty()) return;
  exercise.costs = CellCosts(exercise.grid, [&](int y, std::span<double> row) {
    for (int x = 0; x < std::ssize(row); ++x) row[x] = exercise.costs.at(source_of(Point{x, y}));
  });
}

// Without `count` columns or rows from `first` on. An endpoint among them moves to the cut.
Exercise without_lines(const Exercise& exercise, int Point::* axis, int first, int count) {
  Point size{exercise.grid.width(), exercise.grid.height()};
  size.*axis -= count;
  const auto source_of = [&](Point cell) {
    if (cell.*axis >= first) cell.*axis += count;
    return cell;
  };
  const auto move = [&](Point& end) {
    if (end.*axis >= first) end.*axis = std::min(size.*axis - 1, std::max(first, end.*axis - count));
  };
  Exercise smaller = exercise;
  smaller.grid = Grid(size.x, size.y);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) smaller.grid.set_open({x, y}, exercise.grid.is_open(source_of({x, y})));
  }
  carry_costs(smaller, source_of);
  for (Query& query : smaller.queries) {
    move(query.start);
    move(query.goal);
  }
  std::for_each(smaller.goals.begin(), smaller.goals.end(), move);
  return smaller;
}

}  // namespace

Exercise shrink(Exercise exercise, const std::function<bool(const Exercise&)>& still_fails) {
  bool shrank = true;
  const auto accept = [&](Exercise smaller) {
    const auto is_valid = [&](Query query) {
      return smaller.grid.is_open(query.start) && smaller.grid.is_open(query.goal);
    };
    const auto is_open = [&](Point goal) { return smaller.grid.is_open(goal); };
    if (!std::all_of(smaller.queries.begin(), smaller.queries.end(), is_valid) ||
        !std::all_of(smaller.goals.begin(), smaller.goals.end(), is_open) || !still_fails(smaller))
      return false;
    exercise = std::move(smaller);
    return shrank = true;
  };
  // Tries to cut runs of halving length out of something whose extent changes as it succeeds.
  const auto cut_runs = [&](auto extent, auto without) {
    for (int count = extent() / 2; count > 0; count /= 2) {
      for (int first = 0; first + count <= extent() && count < extent();) {
        if (!accept(without(first, count))) first += count;
      }
    }
  };
  const auto cut_items = [&](auto list) {
    cut_runs(
        [&] { return static_cast<int>((exercise.*list).size()); },
        [&](int first, int count) {
          Exercise smaller = exercise;
          (smaller.*list).erase((smaller.*list).begin() + first, (smaller.*list).begin() + first + count);
          return smaller;
        });
  };
  while (std::exchange(shrank, false)) {
    cut_items(&Exercise::queries);
    cut_items(&Exercise::goals);
    cut_runs([&] { return exercise.grid.width(); },
             [&](int first, int count) { return without_lines(exercise, &Point::x, first, count); });
    cut_runs([&] { return exercise.grid.height(); },
             [&](int first, int count) { return without_lines(exercise, &Point::y, first, count); });
    constexpr std::int64_t worth_trying_each_cell = 400;
    for (int cell = 0; exercise.grid.cells() <= worth_trying_each_cell && cell < exercise.grid.cells();
         ++cell) {
      Exercise smaller = exercise;
      smaller.grid.set_open({cell % exercise.grid.width(), cell / exercise.grid.width()}, false);
      carry_costs(smaller, std::identity());
      if (smaller.grid != exercise.grid) accept(std::move(smaller));
    }
  }
  return exercise;
}

}  // namespace mazebench::bench
