// The tasks `path` and `nearest`.
#include "mazebench/bench/verify/plain_search.hpp"
#include "mazebench/bench/verify/tasks.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/point_text.hpp"

namespace mazebench::bench {
namespace {

Length length_of_path(const GridProblem& problem, const Path& path) {
  if (problem.costs.empty()) {
    // Without a branch, which a maze's turns would mislead.
    std::int64_t diagonals = 0;
    for (std::size_t i = 1; i < path.size() && has_true_diagonals(problem.moves); ++i)
      diagonals += int{path[i].x != path[i - 1].x} & int{path[i].y != path[i - 1].y};
    return {static_cast<double>(std::ssize(path) - 1 - diagonals), static_cast<double>(diagonals)};
  }
  long double straight = 0;
  long double root_two = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Length step = length_of_step(problem, path[i - 1], path[i]);
    straight += step.straight;
    root_two += step.root_two;
  }
  return {static_cast<double>(straight), static_cast<double>(root_two)};
}

Answer first_reached(const GridProblem& problem, Point start, auto is_goal) {
  Answer answer;
  for_each_by_distance(problem, start, [&](Point cell, Length length) {
    if (is_goal(cell)) answer.length = length;
    return !answer.is_found();
  });
  return answer;
}

}  // namespace

Checked check_path(const GridProblem& problem, Point start, std::span<const Point> goals, const Path& path) {
  if (path.empty()) return {};
  if (path.front() != start)
    return {.fault =
                fmt::format("the path starts at {}, not at {}", to_string(path.front()), to_string(start))};
  const auto goal = std::find(goals.begin(), goals.end(), path.back());
  if (goal == goals.end()) {
    return {.fault = fmt::format("the path ends at {}, not at {}", to_string(path.back()),
                                 goals.size() == 1 ? to_string(goals[0]) : "a goal")};
  }
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (const char* fault = step_fault(problem.grid, problem.moves, path[i - 1], path[i]))
      return {.fault = fmt::format("step {} from {} to {} {}", i, to_string(path[i - 1]), to_string(path[i]),
                                   fault)};
  }
  return {
      {.length = length_of_path(problem, path), .goal = static_cast<std::uint32_t>(goal - goals.begin())}};
}

const TaskRules path_rules{
    .ask =
        [](Solver& solver, const GridProblem&, Query query, Probe* probe) {
          return SolverReply{probe != nullptr ? solver.search(query, *probe) : solver.search(query)};
        },
    .check =
        [](const GridProblem& problem, Query query, const SolverReply& reply) {
          return check_path(problem, query.start, {&query.goal, 1}, reply.path);
        },
    .reference =
        [](const GridProblem& problem, Query query) {
          return first_reached(problem, query.start, [&](Point cell) { return cell == query.goal; });
        }};

const TaskRules nearest_rules{
    .ask = [](Solver& solver, const GridProblem& problem, Query query,
              Probe* probe) { return SolverReply{solver.nearest(query.start, problem.goals, probe)}; },
    .check =
        [](const GridProblem& problem, Query query, const SolverReply& reply) {
          return check_path(problem, query.start, problem.goals, reply.path);
        },
    .reference =
        [](const GridProblem& problem, Query query) {
          Grid goals(problem.grid.width(), problem.grid.height());
          for (const Point goal : problem.goals) goals.set_open(goal);
          return first_reached(problem, query.start, [&](Point cell) { return goals.is_open(cell); });
        }};

}  // namespace mazebench::bench
