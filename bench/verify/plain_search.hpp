// The plain searches that give reference answers. Nothing here shares code with a solver.
#pragma once

#include <algorithm>
#include <queue>

#include "mazebench/bench/verify/steps.hpp"

namespace mazebench::bench {

// Shows `visit` each level of a breadth-first search, until it returns false.
void for_each_level(const Grid& grid, Moves moves, Point start, auto visit) {
  Grid unseen = grid;
  unseen.set_open(start, false);
  Path next;
  for (Path level{start}; !level.empty() && visit(level); level.swap(next)) {
    next.clear();
    for (const Point cell : level) {
      for (const Point step : steps_of(moves)) {
        if (!unseen.is_open(cell + step) || (has_true_diagonals(moves) && !grid.can_step(cell, step, moves)))
          continue;
        unseen.set_open(cell + step, false);
        next.push_back(cell + step);
      }
    }
  }
}

// With two step costs, two first-in first-out queues are a priority queue.
void settle_under_octile(const Grid& grid, Point start, auto visit) {
  using Entry = std::pair<Length, Point>;
  Grid unsettled = grid;
  std::queue<Entry> straight;
  std::queue<Entry> diagonal;
  straight.push({{}, start});
  while (!straight.empty() || !diagonal.empty()) {
    const bool take_straight =
        diagonal.empty() || (!straight.empty() && straight.front().first < diagonal.front().first);
    std::queue<Entry>& queue = take_straight ? straight : diagonal;
    const auto [length, cell] = queue.front();
    queue.pop();
    if (!unsettled.is_open(cell)) continue;
    if (!visit(cell, length)) return;
    unsettled.set_open(cell, false);
    for (const Point step : all_steps) {
      if (!unsettled.is_open(cell + step) || !grid.can_step(cell, step, Moves::octile)) continue;
      if (step.x != 0 && step.y != 0) {
        diagonal.push({{length.straight, length.root_two + 1}, cell + step});
      } else {
        straight.push({{length.straight + 1, length.root_two}, cell + step});
      }
    }
  }
}

// Dijkstra's search with a binary heap. Long doubles keep the rounding of a billion steps small.
void settle_with_costs(const GridProblem& problem, Point start, auto visit) {
  struct Entry {
    long double distance;
    Point cell;

    bool operator<(const Entry& other) const { return distance > other.distance; }
  };
  const Grid& grid = problem.grid;
  Grid unsettled = grid;
  std::priority_queue<Entry> queue;
  for (queue.push({0, start}); !queue.empty();) {
    const auto [distance, cell] = queue.top();
    queue.pop();
    if (!unsettled.is_open(cell)) continue;
    if (!visit(cell, Length{static_cast<double>(distance)})) return;
    unsettled.set_open(cell, false);
    for (const Point step : steps_of(problem.moves)) {
      const Point next = cell + step;
      if (unsettled.is_open(next) && step_fault(grid, problem.moves, cell, next) == nullptr)
        queue.push({distance + length_of_step(problem, cell, next).value(), next});
    }
  }
}

// Calls visit(cell, length) for each cell that the start reaches, nearest first, until it returns false.
void for_each_by_distance(const GridProblem& problem, Point start, auto visit) {
  if (!problem.costs.empty()) return settle_with_costs(problem, start, visit);
  if (has_true_diagonals(problem.moves)) return settle_under_octile(problem.grid, start, visit);
  double depth = -1;
  for_each_level(problem.grid, problem.moves, start, [&](const Path& level) {
    ++depth;
    return std::all_of(level.begin(), level.end(), [&](Point cell) { return visit(cell, Length{depth}); });
  });
}

}  // namespace mazebench::bench
