#include "mazebench/bench/verify/shrink.hpp"

#include <algorithm>
#include <utility>

namespace mazebench {
namespace {

// Without `count` columns or rows from `first` on. An endpoint among them moves to the cut.
Trial without_lines(const Trial& trial, int Point::* axis, int first, int count) {
  Point size{trial.grid.width(), trial.grid.height()};
  size.*axis -= count;
  Trial smaller{Grid(size.x, size.y), trial.queries};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      Point source{x, y};
      if (source.*axis >= first) source.*axis += count;
      smaller.grid.set_open({x, y}, trial.grid.is_open(source));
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

Trial shrink(Trial trial, const std::function<bool(const Trial&)>& still_fails) {
  bool shrank = true;
  const auto accept = [&](Trial smaller) {
    const auto is_valid = [&](Query query) {
      return smaller.grid.is_open(query.start) && smaller.grid.is_open(query.goal);
    };
    if (!std::all_of(smaller.queries.begin(), smaller.queries.end(), is_valid) || !still_fails(smaller))
      return false;
    trial = std::move(smaller);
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
    cut_runs([&] { return static_cast<int>(trial.queries.size()); },
             [&](int first, int count) {
               Trial smaller = trial;
               smaller.queries.erase(smaller.queries.begin() + first,
                                     smaller.queries.begin() + first + count);
               return smaller;
             });
    cut_runs([&] { return trial.grid.width(); },
             [&](int first, int count) { return without_lines(trial, &Point::x, first, count); });
    cut_runs([&] { return trial.grid.height(); },
             [&](int first, int count) { return without_lines(trial, &Point::y, first, count); });
    constexpr std::int64_t worth_trying_each_cell = 400;
    for (int cell = 0; trial.grid.cells() <= worth_trying_each_cell && cell < trial.grid.cells(); ++cell) {
      Trial smaller = trial;
      smaller.grid.set_open({cell % trial.grid.width(), cell / trial.grid.width()}, false);
      if (smaller.grid != trial.grid) accept(std::move(smaller));
    }
  }
  return trial;
}

}  // namespace mazebench
