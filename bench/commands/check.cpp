#include <iostream>

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/measure/index.hpp"
#include "mazebench/bench/measure/surroundings.hpp"
#include "mazebench/bench/outside/outside_program.hpp"
#include "mazebench/bench/outside/outside_solver.hpp"
#include "mazebench/bench/plan/spec_lists.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/bench/system/shell_words.hpp"
#include "mazebench/bench/trial/judge.hpp"
#include "mazebench/bench/verify/conformance.hpp"
#include "mazebench/bench/verify/shrink.hpp"
#include "mazebench/bench/verify/structure.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/grid/maze_file.hpp"
#include "mazebench/grid/point_text.hpp"
#include "mazebench/grid/scenario.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

struct Finding {
  std::size_t query;
  Verdict verdict;
};

struct Result {
  std::size_t answered = 0;  // queries; with none, the case was declined
  std::optional<Finding> fault{};
};

Path goals_of(const Exercise& exercise, Query query) {
  return has_one_goal(exercise.task) ? Path{query.goal} : exercise.goals;
}

class Checker {
 public:
  Checker(const SolverChoice& choice, Needs needs, Job job, Pass pass = Pass::check)
      : choice_(choice), needs_(needs), job_(std::move(job)), pass_(pass) {}

  // Prints one line if the solver passes, and else why it does not.
  bool passes(const Program& program, const std::vector<Exercise>& exercises) const {
    // A smaller grid has no room for a choice of ways.
    constexpr int least_telling_side = 7;
    std::size_t declined = 0;
    std::size_t queries = 0;
    bool has_searched = false;
    for (const Exercise& exercise : exercises) {
      const Result result = attempt(exercise);
      if (result.fault) {
        std::cout << fmt::format("{} declined {} cases before it failed one\n", job_.subject.name(),
                                 declined);
        report(program, exercise, *result.fault);
        return false;
      }
      declined += result.answered == 0 ? 1 : 0;
      if (result.answered == 0) continue;
      queries += result.answered;
      has_searched =
          has_searched || std::min(exercise.grid.width(), exercise.grid.height()) >= least_telling_side;
    }
    const std::string counts = fmt::format("declined {} of {} cases", declined, exercises.size());
    std::cout << (has_searched ? fmt::format("{} passed {} queries {}, and {}\n", job_.subject.name(),
                                             queries, setting(), counts)
                               : fmt::format("{} fails {}: it {}, so no real maze was checked\n",
                                             job_.subject.name(), setting(), counts))
              << std::flush;
    return has_searched;
  }

  // A fault that comes and goes cannot be shrunk. Prints why it fails, if it does.
  Result stress(const Exercise& exercise, std::string_view maze) const {
    Result result = attempt(exercise);
    if (result.fault) {
      const auto& [status, reason] = result.fault->verdict;
      std::cout << fmt::format("{} fails {}, with a disturbed schedule: {}: {}\nThe maze is {} at {}x{}.\n",
                               job_.subject.name(), setting(), to_string(status), reason, maze,
                               exercise.grid.width(), exercise.grid.height());
    }
    return result;
  }

 private:
  std::string setting() const {
    const std::string task =
        needs_.task == TaskKind::path ? "" : fmt::format("of the task {} ", to_string(needs_.task));
    return fmt::format("{}{}under moves {} on {} thread{}", task, needs_.costs ? "with costs " : "",
                       to_string(needs_.moves), job_.threads, job_.threads == 1 ? "" : "s");
  }

  Result attempt(const Exercise& exercise) const {
    constexpr std::int64_t most_cells_in_quadratic_time = 10'000;
    if (refusal_of(choice_.info(), needs_, count_loops(exercise.grid, needs_.moves)) ||
        (choice_.info().can_be_quadratic && exercise.grid.cells() > most_cells_in_quadratic_time))
      return {};
    const GridProblem problem = exercise.problem(needs_.moves);
    const SharedProblem shared(problem);
    const PassResult result = choice_.info().build
                                  ? Index(shared, job_).run_pass(shared, job_, pass_, exercise.queries)
                                  : run_pass(shared, job_, pass_, exercise.queries);
    std::optional<Judge> judge;
    for (std::size_t i = 0; i < exercise.queries.size(); ++i) {
      const Outcome& outcome = result.outcomes[i];
      // Its worker has ended there.
      if (outcome.verdict().status == Status::skipped) return {.answered = i};
      if (!judge || judge->query() != exercise.queries[i]) judge.emplace(problem, exercise.queries[i]);
      const Verdict verdict = outcome.is_ok()
                                  ? judge->judge({outcome.answer, {}}, choice_.bound(needs_.moves))
                                  : outcome.verdict();
      if (!verdict.is_ok()) return {.fault = Finding{i, verdict}};
    }
    return {.answered = exercise.queries.size()};
  }

  void report(const Program& program, Exercise exercise, Finding finding) const {
    log_info("found a fault; looking for a smaller maze that shows it");
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    exercise.queries.resize(finding.query + 1);
    exercise = shrink(std::move(exercise), [&](const Exercise& smaller) {
      if (std::chrono::steady_clock::now() > give_up) return false;
      const std::optional<Finding> fault = attempt(smaller).fault;
      if (!fault || fault->verdict.status != finding.verdict.status) return false;
      finding = *fault;
      return true;
    });
    const Query query = exercise.queries[finding.query];
    const Path goals = goals_of(exercise, query);
    std::vector<std::string> goal_texts(goals.size());
    std::transform(goals.begin(), goals.end(), goal_texts.begin(),
                   [](Point goal) { return to_string(goal); });
    std::cout << fmt::format("{} fails {}: {}: {}\n", job_.subject.name(), setting(),
                             to_string(finding.verdict.status), finding.verdict.reason)
              << fmt::format("The maze is {}x{}, from {}{}{}{}:\n", exercise.grid.width(),
                             exercise.grid.height(), to_string(query.start), goals.empty() ? "" : " to ",
                             fmt::join(goal_texts, " or "),
                             finding.query > 0 ? ", after earlier queries" : "");
    write_characters(std::cout, {exercise.grid, {query.start}, goals});
    if (!exercise.costs.empty()) {
      std::cout << fmt::format("Its costs, with --step-cost {}:\n", to_string(exercise.step_cost));
      write_cost_rows(std::cout, {.grid = exercise.grid, .costs = exercise.costs}, ' ');
    }
    std::cout << "Repeat it with:\n  "
              << shell_command(save_for_repeat(program, exercise, finding.verdict.status)) << '\n';
  }

  std::vector<std::string> save_for_repeat(const Program& program, const Exercise& exercise,
                                           Status status) const {
    std::string folder = (fs::temp_directory_path() / "mazebench-check-XXXXXX").string();
    if (mkdtemp(folder.data()) == nullptr) throw_system_error("cannot make " + folder);
    const std::string name = exercise.costs.empty() ? "failing.map" : "failing.csv";
    const std::string map = folder + "/" + name;
    write_maze(map, {.grid = exercise.grid, .costs = exercise.costs});
    std::vector<std::string> command{program.name,
                                     "solve",
                                     map,
                                     "--solver",
                                     job_.subject.name(),
                                     "--start",
                                     to_string(exercise.queries[0].start)};
    Path goals = goals_of(exercise, exercise.queries[0]);
    // solve asks one query, and has no time-out.
    if (exercise.queries.size() > 1 || status == Status::timeout) {
      goals = exercise.goals;
      std::vector<ScenarioRow> rows;
      rows.reserve(exercise.queries.size());
      for (const Query query : exercise.queries) {
        rows.push_back(
            {.map = name,
             .width = exercise.grid.width(),
             .height = exercise.grid.height(),
             .query = query,
             .length = reference_answer({exercise.grid, Moves::octile}, query).value().value_or(0)});
      }
      write_file(map + ".scen", [&](std::ostream& out) { write_scenario(out, rows); });
      command = {program.name,    "run",
                 "--scenarios",   map + ".scen",
                 "--solvers",     job_.subject.name(),
                 "--repetitions", "1",
                 "--timeout",     fmt::format("{}", job_.limits.timeout_s)};
    }
    for (const Point goal : goals) command.insert(command.end(), {"--goal", to_string(goal)});
    if (exercise.task != TaskKind::path)
      command.insert(command.end(), {"--task", std::string(to_string(exercise.task))});
    if (!exercise.costs.empty())
      command.insert(command.end(),
                     {"--costs", "values", "--step-cost", std::string(to_string(exercise.step_cost))});
    for (const std::string& flag : job_.subject.flags()) command.push_back(flag);
    command.insert(command.end(), {"--moves", std::string(to_string(needs_.moves)), "--threads",
                                   std::to_string(job_.threads)});
    return command;
  }

  const SolverChoice& choice_;
  Needs needs_;
  Job job_;
  Pass pass_;
};

// The exercises with costs of the other tasks include some without.
std::vector<Needs> declared_problems(const SolverInfo& solver) {
  std::vector<Needs> all;
  for (const TaskKind task : solver.tasks) {
    for (const Moves moves : solver.moves) {
      if (task == TaskKind::path || !solver.costs) all.push_back({moves, task});
      if (solver.costs) all.push_back({moves, task, true});
    }
  }
  return all;
}

bool passes_stress(const SolverChoice& choice, Job job, const CheckOptions& options) {
  using Seconds = std::chrono::duration<double>;
  // The mazes grow for as long as the solver is quick on them.
  constexpr Seconds quick_round(0.3);
  constexpr int greatest_side = 1500;
  const std::vector<Needs> problems = declared_problems(choice.info());
  const std::array thread_counts{2, 3, std::max(4, processor_count()), 8};
  Random random(options.seed);
  int side = 130;
  std::size_t queries = 0;
  const auto began = std::chrono::steady_clock::now();
  for (auto now = began; now - began < Seconds(options.stress_s);) {
    const Needs needs = problems[random.below(problems.size())];
    job.threads = thread_counts[random.below(thread_counts.size())];
    const auto [maze, exercise] = stress_exercise(side, needs.task, needs.costs, random);
    const Result result = Checker(choice, needs, job, Pass::stress).stress(exercise, maze);
    if (result.fault) return false;
    queries += result.answered;
    const auto before = std::exchange(now, std::chrono::steady_clock::now());
    side = now - before < quick_round ? std::min(greatest_side, side * 3 / 2) : std::max(130, side * 3 / 4);
  }
  std::cout << fmt::format("{} passed {} queries on larger mazes with disturbed schedules\n",
                           job.subject.name(), queries);
  return true;
}

void print_stress_command(const Program& program, const Subject& subject, const CheckOptions& options) {
  std::vector<std::string> command{program.name, "check", subject.name()};
  for (const std::string& flag : subject.flags()) command.push_back(flag);
  command.insert(command.end(),
                 {"--seed", std::to_string(options.seed), "--timeout", fmt::format("{}", options.timeout_s),
                  "--stress", fmt::format("{}", std::max(60.0, options.stress_s))});
  std::cout << "It may not fail on the same maze again. Repeat it with:\n  " << shell_command(command)
            << '\n';
}

}  // namespace

int check_command(const Program& program, const CheckOptions& options) {
  if (options.solver.empty() && !options.program)
    fail("give a solver, or --program NAME=COMMAND; see --help");
  std::vector<SolverInfo> catalog = program.catalog.solvers;
  std::vector<std::string> specs;
  if (!options.solver.empty()) specs = expand_specs(options.solver, catalog);
  if (options.program) {
    const HeldMessages held;
    catalog.insert(catalog.begin(), ask_program(*options.program, {.timeout_s = options.timeout_s}));
    if (std::find(specs.begin(), specs.end(), options.program->name) == specs.end())
      specs.push_back(options.program->name);
  }
  std::vector<std::pair<std::string, SolverChoice>> solvers;
  solvers.reserve(specs.size());
  const auto is_program = [&](const std::string& spec) {
    return options.program && spec == options.program->name;
  };
  for (const std::string& spec : specs)
    solvers.emplace_back(spec, SolverChoice(is_program(spec) ? spec_name(spec) : spec, catalog));
  const Limits limits{.timeout_s = options.timeout_s, .stack_bytes = default_stack_limit};
  warn_of_lowered_stacks(limits.stack_bytes, 1);
  for (const auto& [spec, choice] : solvers) {
    std::unique_ptr<Subject> subject = std::make_unique<CatalogSolver>(spec);
    if (is_program(spec)) subject = std::make_unique<OutsideProgram>(*options.program);
    for (const Needs needs : declared_problems(choice.info())) {
      const std::vector<Exercise> exercises =
          needs.task == TaskKind::path && !needs.costs
              ? conformance_exercises(options.seed)
              : conformance_exercises(options.seed, needs.task, needs.costs);
      for (const int threads : choice.info().parallel ? std::vector{1, 2, 8} : std::vector{1}) {
        if (!Checker(choice, needs, {*subject, threads, limits}).passes(program, exercises)) return 1;
      }
    }
    if (choice.info().parallel && options.stress_s > 0 &&
        !passes_stress(choice, {*subject, 1, limits}, options)) {
      print_stress_command(program, *subject, options);
      return 1;
    }
  }
  return 0;
}

}  // namespace mazebench::bench
