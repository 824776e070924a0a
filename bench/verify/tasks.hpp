// For each task: how a solver is asked, how its reply is checked, and the right answer.
#pragma once

#include "mazebench/algorithms/solver.hpp"
#include "mazebench/bench/verify/answer.hpp"

namespace mazebench::bench {

// What a solver returns. Its task fills one of these.
struct SolverReply {
  Path path{};
  DistanceField field{};
};

// Only the task `path` reads the query's goal.
struct TaskRules {
  SolverReply (*ask)(Solver&, const GridProblem&, Query, Probe* or_null);
  Checked (*check)(const GridProblem&, Query, const SolverReply&);
  Answer (*reference)(const GridProblem&, Query);
};

extern const TaskRules path_rules, nearest_rules, field_rules;

inline const TaskRules& task_rules(TaskKind task) {
  switch (task) {
    case TaskKind::path:
      break;
    case TaskKind::nearest:
      return nearest_rules;
    case TaskKind::field:
      return field_rules;
  }
  return path_rules;
}

inline Answer reference_answer(const GridProblem& problem, Query query) {
  return task_rules(problem.task).reference(problem, query);
}

// Checks the start, every step, and that the end is one of the goals.
Checked check_path(const GridProblem& problem, Point start, std::span<const Point> goals, const Path& path);

// A field is right if no step improves a cell, and tight steps join every reached cell to a source.
Checked check_field(const GridProblem& problem, std::span<const Point> sources, const DistanceField& field,
                    bool on_threads = false);

}  // namespace mazebench::bench
