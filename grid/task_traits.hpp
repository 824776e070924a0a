// What the code round a task must know of it. Its check and its reference are in bench/verify.
#pragma once

#include "mazebench/grid/problem.hpp"

namespace mazebench::inline grid {

enum class GoalCount : std::uint8_t {
  none,
  one,      // that of each query
  several,  // those of the problem
};

struct TaskTraits {
  std::string_view name;
  GoalCount goals;
  bool counts_steps;  // its length is found from a path's steps, so no rounding need be allowed for
};

// In the order of TaskKind.
inline constexpr std::array task_traits{
    TaskTraits{.name = "path", .goals = GoalCount::one, .counts_steps = true},
    TaskTraits{.name = "nearest", .goals = GoalCount::several, .counts_steps = true},
    TaskTraits{.name = "field", .goals = GoalCount::none, .counts_steps = false},
};

constexpr const TaskTraits& traits_of(TaskKind task) {
  return task_traits.at(static_cast<std::size_t>(task));
}
constexpr bool has_one_goal(TaskKind task) { return traits_of(task).goals == GoalCount::one; }
constexpr bool has_several_goals(TaskKind task) { return traits_of(task).goals == GoalCount::several; }

}  // namespace mazebench::inline grid
