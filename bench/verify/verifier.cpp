#include "mazebench/bench/verify/verifier.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/point_text.hpp"

namespace mazebench::bench {
namespace {

// With two step costs, two first-in first-out queues are a priority queue.
Answer octile_reference(const Grid& grid, Query query) {
  using Entry = std::pair<Length, Point>;
  Grid unsettled = grid;
  std::queue<Entry> straight;
  std::queue<Entry> diagonal;
  straight.push({{}, query.start});
  while (!straight.empty() || !diagonal.empty()) {
    const bool take_straight =
        diagonal.empty() || (!straight.empty() && straight.front().first < diagonal.front().first);
    std::queue<Entry>& queue = take_straight ? straight : diagonal;
    const auto [length, cell] = queue.front();
    queue.pop();
    if (cell == query.goal) return length;
    if (!unsettled.is_open(cell)) continue;
    unsettled.set_open(cell, false);
    for (const Point step : all_steps) {
      if (!unsettled.is_open(cell + step) || !grid.can_step(cell, step, Moves::octile)) continue;
      if (step.x != 0 && step.y != 0) {
        diagonal.push({{length.unit_steps, length.root_two_steps + 1}, cell + step});
      } else {
        straight.push({{length.unit_steps + 1, length.root_two_steps}, cell + step});
      }
    }
  }
  return std::nullopt;
}

// Spells the rules out, so that a mistake in Grid::can_step, which solvers use, would show.
const char* step_fault(const Grid& grid, Moves moves, Point from, Point to) {
  if (!grid.contains(to)) return "leaves the grid";
  if (!grid.is_open(to)) return "enters a wall";
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  if (across + down == 0) return "stays in place";
  if (across > 1 || down > 1) return "jumps";
  if (across + down == 1) return nullptr;
  switch (moves) {
    case Moves::four:
      break;
    case Moves::eight:
      return nullptr;
    case Moves::octile:
      return grid.is_open({from.x, to.y}) && grid.is_open({to.x, from.y}) ? nullptr : "cuts a corner";
  }
  return "is diagonal";
}

// Whether a diagonal is longer than a straight step, and needs more than an open cell at its end.
bool has_true_diagonals(Moves moves) {
  switch (moves) {
    case Moves::four:
    case Moves::eight:
      break;
    case Moves::octile:
      return true;
  }
  return false;
}

}  // namespace

// Is u < r sqrt 2? Squaring with the signs kept decides it in integers.
bool operator<(Length a, Length b) {
  const auto signed_square = [](std::int64_t n) { return static_cast<__int128_t>(n) * std::abs(n); };
  return signed_square(a.unit_steps - b.unit_steps) < 2 * signed_square(b.root_two_steps - a.root_two_steps);
}

CheckedPath check_path(const Grid& grid, Moves moves, Query query, const Path& path) {
  if (path.empty()) return {};
  if (path.front() != query.start)
    return {{},
            fmt::format("the path starts at {}, not at {}", to_string(path.front()), to_string(query.start))};
  if (path.back() != query.goal)
    return {{}, fmt::format("the path ends at {}, not at {}", to_string(path.back()), to_string(query.goal))};
  std::int64_t diagonals = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (const char* fault = step_fault(grid, moves, path[i - 1], path[i])) {
      return {{},
              fmt::format("step {} from {} to {} {}", i, to_string(path[i - 1]), to_string(path[i]), fault)};
    }
    // Without a branch, which a maze's turns would mislead.
    diagonals += int{path[i].x != path[i - 1].x} & int{path[i].y != path[i - 1].y};
  }
  const std::int64_t root_two_steps = has_true_diagonals(moves) ? diagonals : 0;
  return {Length{std::ssize(path) - 1 - root_two_steps, root_two_steps}, {}};
}

void for_each_level(const Grid& grid, Moves moves, Point start,
                    const std::function<bool(const Path&)>& visit) {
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

Answer reference_answer(const Grid& grid, Moves moves, Query query) {
  if (has_true_diagonals(moves)) return octile_reference(grid, query);
  Answer answer;
  std::int64_t depth = 0;
  for_each_level(grid, moves, query.start, [&](const Path& level) {
    if (std::find(level.begin(), level.end(), query.goal) != level.end()) answer = Length{depth};
    ++depth;
    return !answer;
  });
  return answer;
}

std::string answer_fault(Answer given, Answer optimal, double bound) {
  if (!given)
    return optimal ? fmt::format("it found no path, but there is one of length {:.10g}", optimal->value())
                   : "";
  if (!optimal || *given < *optimal) throw std::logic_error("a legal path beats the reference search");
  if (std::isinf(bound) || given == optimal) return "";
  if (bound > 1) {
    // A bound such as 1.1 is itself rounded.
    if (given->value() <= bound * optimal->value() * (1 + 1e-12)) return "";
    return fmt::format(
        "its path has length {:.10g}, which is more than its bound of {} times the shortest, {:.10g}",
        given->value(), bound, optimal->value());
  }
  return fmt::format("its path has length {:.10g}, but the shortest has {:.10g}", given->value(),
                     optimal->value());
}

}  // namespace mazebench::bench
