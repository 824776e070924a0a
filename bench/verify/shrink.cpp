#include "mazebench/bench/verify/shrink.hpp"

#include <algorithm>
#include <utility>

namespace mazebench::bench {
namespace {

// Without `count` columns or rows from `first` on. An endpoint among them moves to the cut.
Exercise without_lines(const Exercise& exercise, int Point::* axis, int first, int count) {
  Point size{exercise.grid.width(), exercise.grid.height()};
  size.*axis -= count;
  Exercise smaller{Grid(size.x, size.y), exercise.queries};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      Point source{x, y};
      if (source.*axis >= first) source.*axis += count;
      smaller.grid.set_open({x, y}, exercise.grid.is_open(source));
    }
  }
  for (Query& query : smaller.queries) {
    for (Point* end : {&query.start, &query.goal}) {
      if (end->*axis >= first) end->*axis = std::min(size.*axis - 1, std::max(first, end->*axis - count));
    }
  }
  return smaller;
}

}  // namespace

Exercise shrink(Exercise exercise, const std::function<bool(const Exercise&)>& still_fails) {
  bool shrank = true;
  const auto accept = [&](Exercise smaller) {
    const auto is_valid = [&](Query query) {
      return smaller.grid.is_open(query.start) && smaller.grid.is_open(query.goal);
    };
    if (!std::all_of(smaller.queries.begin(), smaller.queries.end(), is_valid) || !still_fails(smaller))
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
  while (std::exchange(shrank, false)) {
    cut_runs([&] { return static_cast<int>(exercise.queries.size()); },
             [&](int first, int count) {
               Exercise smaller = exercise;
               smaller.queries.erase(smaller.queries.begin() + first,
                                     smaller.queries.begin() + first + count);
               return smaller;
             });
    cut_runs([&] { return exercise.grid.width(); },
             [&](int first, int count) { return without_lines(exercise, &Point::x, first, count); });
    cut_runs([&] { return exercise.grid.height(); },
             [&](int first, int count) { return without_lines(exercise, &Point::y, first, count); });
    constexpr std::int64_t worth_trying_each_cell = 400;
    for (int cell = 0; exercise.grid.cells() <= worth_trying_each_cell && cell < exercise.grid.cells();
         ++cell) {
      Exercise smaller = exercise;
      smaller.grid.set_open({cell % exercise.grid.width(), cell / exercise.grid.width()}, false);
      if (smaller.grid != exercise.grid) accept(std::move(smaller));
    }
  }
  return exercise;
}

}  // namespace mazebench::bench
