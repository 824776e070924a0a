#pragma once

#include "mazebench/bench/verify/tasks.hpp"
#include "mazebench/generators/generator.hpp"
#include "solver_checks.hpp"

namespace mazebench {

inline constexpr std::array every_task{TaskKind::path, TaskKind::nearest, TaskKind::field};

// An exercise with the reference's answers to its first queries.
struct Posed {
  Posed(const Exercise& exercise, Moves moves, std::size_t most_queries = 3)
      : problem(exercise.problem(moves)), queries(exercise.queries) {
    queries.resize(std::min(queries.size(), most_queries));
    for (const Query query : queries) answers.push_back(reference_answer(problem, query));
  }

  GridProblem problem;
  std::vector<Query> queries;
  std::vector<Answer> answers;
};

// The first query goes through the counting probe.
inline void expect_answers(const std::string& spec, int threads, const std::vector<Posed>& cases) {
  const SolverChoice choice(spec, builtin_solvers());
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute([&] {
    for (const auto& [problem, queries, answers] : cases) {
      // solver_checks.hpp has paths without costs for the solvers that take nothing else.
      if (refusal_of(choice.info(), Needs::of(problem)) ||
          (!choice.info().costs && choice.info().tasks.size() == 1))
        continue;
      const TaskRules& task = task_rules(problem.task);
      const std::unique_ptr<Solver> solver = choice.prepare(problem);
      for (std::size_t i = 0; i < queries.size(); ++i) {
        Probe probe;
        const Checked found = task.check(problem, queries[i],
                                         task.ask(*solver, problem, queries[i], i == 0 ? &probe : nullptr));
        ASSERT_EQ(found.fault.empty() ? answer_fault(found.answer, answers[i], choice.bound(problem.moves),
                                                     tolerance_of(problem))
                                      : found.fault,
                  "")
            << spec << " on " << threads << " threads: " << to_string(problem.task) << ", moves "
            << to_string(problem.moves) << ", " << to_string(problem.step_cost) << ", costs to "
            << problem.costs.greatest() << ", query " << i << " on " << problem.grid.width() << "x"
            << problem.grid.height();
      }
    }
  });
}

inline std::vector<Posed> under_every_rule(const std::vector<Exercise>& exercises,
                                           std::size_t most_queries = 3) {
  std::vector<Posed> cases;
  for (const Exercise& exercise : exercises) {
    for (const Moves moves : every_rule) cases.emplace_back(exercise, moves, most_queries);
  }
  return cases;
}

inline Exercise exercise_of(const std::string& spec, Point size, Random& random) {
  const Maze maze = generate(spec, size.x, size.y, random.next());
  Exercise exercise = make_exercise(maze.grid, 3, random);
  exercise.costs = maze.costs;
  exercise.step_cost = random.chance(0.5) ? StepCostRule::enter : StepCostRule::mean;
  exercise.task = every_task[random.below(3)];
  if (exercise.task == TaskKind::nearest)
    exercise.goals = {exercise.queries[0].goal, exercise.queries[1].goal};
  return exercise;
}

}  // namespace mazebench
