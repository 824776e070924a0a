// What the C++ tests share, including an oracle that uses nothing of the library but is_open.
#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <deque>
#include <filesystem>

#include "mazebench/grid/maze_file.hpp"

namespace mazebench {

namespace bench {}
using namespace bench;

inline void PrintTo(Point point, std::ostream* out) { *out << point.x << ',' << point.y; }

inline void PrintTo(const Grid& grid, std::ostream* out) {
  for (int y = 0; y < std::min(grid.height(), 70); ++y) {
    *out << '\n';
    for (int x = 0; x < std::min(grid.width(), 140); ++x) *out << (grid.is_open({x, y}) ? '.' : '#');
  }
}

// '#' is a wall, and all else is open.
inline Grid grid_of(const std::vector<std::string>& rows) {
  Grid grid(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) grid.set_open({x, y}, rows[y][x] != '#');
  }
  return grid;
}

inline auto refuses_with(const std::string& text) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(text));
}

inline std::filesystem::path scratch_file(const std::string& name) {
  return std::filesystem::path(testing::TempDir()) / ("mazebench-" + std::to_string(getpid()) + "-" + name);
}

// Infinite for an illegal step.
inline double step_cost(const Grid& grid, Moves moves, Point from, Point to) {
  const int dx = std::abs(to.x - from.x);
  const int dy = std::abs(to.y - from.y);
  if (!grid.is_open(to) || std::max(dx, dy) != 1) return HUGE_VAL;
  if (dx + dy == 1 || moves == Moves::eight) return 1;
  return moves == Moves::octile && grid.is_open({from.x, to.y}) && grid.is_open({to.x, from.y})
             ? std::sqrt(2.0)
             : HUGE_VAL;
}

// By label correcting, which no solver uses. Infinite if there is no path.
inline double oracle_length(const Grid& grid, Moves moves, Query query) {
  std::vector<double> distances(grid.cells(), HUGE_VAL);
  const auto distance = [&](Point p) -> double& { return distances[p.y * grid.width() + p.x]; };
  distance(query.start) = 0;
  for (std::deque<Point> changed{query.start}; !changed.empty(); changed.pop_front()) {
    const Point from = changed.front();
    for (int i = 0; i < 9; ++i) {
      const Point to{from.x + i % 3 - 1, from.y + i / 3 - 1};
      const double through = distance(from) + step_cost(grid, moves, from, to);
      if (through == HUGE_VAL || through > distance(to) - 1e-7) continue;
      distance(to) = through;
      changed.push_back(to);
    }
  }
  return distance(query.goal);
}

inline testing::AssertionResult is_right(const Grid& grid, Moves moves, Query query, const Path& path,
                                         double optimal, bool shortest) {
  double length = path.empty() ? HUGE_VAL : 0;
  for (std::size_t i = 1; i < path.size(); ++i) length += step_cost(grid, moves, path[i - 1], path[i]);
  const bool legal =
      !path.empty() && length < HUGE_VAL && path.front() == query.start && path.back() == query.goal;
  if (optimal == HUGE_VAL ? path.empty() : legal && (!shortest || std::abs(length - optimal) < 1e-5))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "moves " << to_string(moves) << ", from "
                                     << testing::PrintToString(query.start) << " to "
                                     << testing::PrintToString(query.goal) << ": " << path.size()
                                     << " cells of length " << length << ", optimal " << optimal << ", on "
                                     << grid.width() << "x" << grid.height() << testing::PrintToString(grid);
}

}  // namespace mazebench
