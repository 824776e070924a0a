#include <iostream>

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/measure/index.hpp"
#include "mazebench/bench/measure/surroundings.hpp"
#include "mazebench/bench/outside/outside_program.hpp"
#include "mazebench/bench/outside/outside_solver.hpp"
#include "mazebench/bench/plan/spec_lists.hpp"
#include "mazebench/bench/system/log.hpp"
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
  bool declined = false;
  std::optional<Finding> fault{};
};

class Checker {
 public:
  Checker(const SolverChoice& choice, Job job) : choice_(choice), job_(std::move(job)) {}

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
      declined += result.declined ? 1 : 0;
      if (result.declined) continue;
      queries += exercise.queries.size();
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

 private:
  std::string setting() const {
    return fmt::format("under moves {} on {} thread{}", to_string(job_.moves), job_.threads,
                       job_.threads == 1 ? "" : "s");
  }

  Result attempt(const Exercise& exercise) const {
    if (choice_.refusal(job_.moves, count_loops(exercise.grid, job_.moves))) return {.declined = true};
    const SharedGrid grid(exercise.grid);
    const PassResult result = choice_.info().build
                                  ? Index(grid, job_).run_pass(grid, job_, Pass::check, exercise.queries)
                                  : run_pass(grid, job_, Pass::check, exercise.queries);
    if (result.outcomes[0].verdict().status == Status::skipped) return {.declined = true};
    for (std::size_t i = 0; i < exercise.queries.size(); ++i) {
      const Outcome& outcome = result.outcomes[i];
      const Verdict verdict = outcome.is_ok() ? Judge(exercise.grid, job_.moves, exercise.queries[i])
                                                    .judge({outcome.answer, {}}, choice_.bound())
                                              : outcome.verdict();
      if (!verdict.is_ok()) return {.fault = Finding{i, verdict}};
    }
    return {};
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
    std::cout << fmt::format("{} fails {}: {}: {}\n", job_.subject.name(), setting(),
                             to_string(finding.verdict.status), finding.verdict.reason)
              << fmt::format("The maze is {}x{}, from {} to {}{}:\n", exercise.grid.width(),
                             exercise.grid.height(), to_string(query.start), to_string(query.goal),
                             finding.query > 0 ? ", after earlier queries" : "");
    write_characters(std::cout, {exercise.grid, {query.start}, {query.goal}});
    std::cout << "Repeat it with:\n  "
              << shell_command(save_for_repeat(program, exercise, finding.verdict.status)) << '\n';
  }

  std::vector<std::string> save_for_repeat(const Program& program, const Exercise& exercise,
                                           Status status) const {
    std::string folder = (fs::temp_directory_path() / "mazebench-check-XXXXXX").string();
    if (mkdtemp(folder.data()) == nullptr) throw_system_error("cannot make " + folder);
    const std::string map = folder + "/failing.map";
    write_maze(map, {exercise.grid});
    std::vector<std::string> command{program.name,
                                     "solve",
                                     map,
                                     "--solver",
                                     job_.subject.name(),
                                     "--start",
                                     to_string(exercise.queries[0].start),
                                     "--goal",
                                     to_string(exercise.queries[0].goal)};
    // solve asks one query, and has no time-out.
    if (exercise.queries.size() > 1 || status == Status::timeout) {
      std::vector<ScenarioRow> rows;
      rows.reserve(exercise.queries.size());
      for (const Query query : exercise.queries) {
        rows.push_back(
            {.map = "failing.map",
             .width = exercise.grid.width(),
             .height = exercise.grid.height(),
             .query = query,
             .length = reference_answer(exercise.grid, Moves::octile, query).value_or(Length{}).value()});
      }
      write_file(map + ".scen", [&](std::ostream& out) { write_scenario(out, rows); });
      command = {program.name,    "run",
                 "--scenarios",   map + ".scen",
                 "--solvers",     job_.subject.name(),
                 "--repetitions", "1",
                 "--timeout",     fmt::format("{}", job_.limits.timeout_s)};
    }
    for (const std::string& flag : job_.subject.flags()) command.push_back(flag);
    command.insert(command.end(), {"--moves", std::string(to_string(job_.moves)), "--threads",
                                   std::to_string(job_.threads)});
    return command;
  }

  const SolverChoice& choice_;
  Job job_;
};

}  // namespace

int check_command(const Program& program, const CheckOptions& options) {
  if (options.solver.empty() && !options.program)
    fail("give a solver, or --program NAME=COMMAND; see --help");
  std::vector<SolverInfo> catalog = program.catalog.solvers;
  std::vector<std::string> specs;
  if (!options.solver.empty()) specs = expand_specs(options.solver, catalog);
  if (options.program) {
    const HeldMessages held;
    catalog.push_back(ask_program(*options.program, {.timeout_s = options.timeout_s}));
    if (std::find(specs.begin(), specs.end(), options.program->name) == specs.end())
      specs.push_back(options.program->name);
  }
  std::vector<std::pair<std::string, SolverChoice>> solvers;
  solvers.reserve(specs.size());
  for (const std::string& spec : specs) solvers.emplace_back(spec, SolverChoice(spec, catalog));
  const std::vector<Exercise> exercises = conformance_exercises(options.seed);
  const Limits limits{.timeout_s = options.timeout_s, .stack_bytes = default_stack_limit};
  warn_of_lowered_stacks(limits.stack_bytes, 1);
  for (const auto& [spec, choice] : solvers) {
    std::unique_ptr<Subject> subject = std::make_unique<CatalogSolver>(spec);
    if (options.program && spec == options.program->name)
      subject = std::make_unique<OutsideProgram>(*options.program);
    for (const Moves moves : choice.info().moves) {
      for (const int threads : choice.info().parallel ? std::vector{1, 2, 8} : std::vector{1}) {
        if (!Checker(choice, {*subject, moves, threads, limits}).passes(program, exercises)) return 1;
      }
    }
  }
  return 0;
}

}  // namespace mazebench::bench
