#include <unistd.h>

#include <cmath>
#include <csignal>
#include <iostream>

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/commands/outputs.hpp"
#include "mazebench/bench/commands/timeline.hpp"
#include "mazebench/bench/measure/index.hpp"
#include "mazebench/bench/measure/surroundings.hpp"
#include "mazebench/bench/outside/outside_solver.hpp"
#include "mazebench/bench/plan/spec_lists.hpp"
#include "mazebench/bench/store/json.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/child_process.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/bench/trial/judge.hpp"
#include "mazebench/bench/trial/solver_thread.hpp"
#include "mazebench/bench/trial/trial.hpp"
#include "mazebench/bench/verify/structure.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/grid/point_text.hpp"
#include "mazebench/grid/reading.hpp"
#include "mazebench/grid/writers/gallery.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::bench {
namespace {

[[noreturn]] void exit_from_signal(std::string_view message, int status) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  _exit(status);
}

void on_overflow() { exit_from_signal("warning: stack_overflow: the solver passed --stack-limit\n", 0); }

// A whole number where it is one.
Json json_of(Answer answer) {
  if (!answer.is_found()) return nullptr;
  const double length = answer.length.value();
  return length == std::floor(length) && length < 0x1p53 ? Json(static_cast<std::int64_t>(length))
                                                         : Json(length);
}

// One search in this process, where a debugger can follow it.
class Solution : TrialObserver {
 public:
  Solution(SolveOptions options, const SolverChoice& choice, const GridProblem& problem, Endpoints ends)
      : options_(std::move(options)),
        choice_(choice),
        problem_(problem),
        grid_(problem.grid),
        ends_(std::move(ends)),
        threads_(!choice.info().parallel ? 1
                 : options_.threads > 0  ? options_.threads
                                         : processor_count()) {
    warn_of_lowered_stacks(options_.stack_limit, threads_);
    if (choice.info().build) {
      begin_activity("building the index");
      // A competition entry may count on being built in another process than the one that loads it.
      const Limits limits{.timeout_s = HUGE_VAL, .stack_bytes = options_.stack_limit};
      CatalogSolver subject(options_.solver);
      verdict_ = index_.emplace(SharedProblem(problem), Job{subject, threads_, limits}).verdict();
      if (!verdict_.is_ok()) return;
    }
    if (options_.program) {
      launcher_.emplace(*options_.program, Limits{.timeout_s = HUGE_VAL},
                        map_folder_.emplace().path() / "grid.map", true);
    }
    for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL})
      std::signal(signal, [](int) { exit_from_signal("error: the solver crashed\n", 1); });
    run_on_solver_thread(threads_, options_.stack_limit, on_overflow,
                         [&](const ThreadStacks&) { verdict_ = run_trial(trial(), *this); });
    if (!verdict_.is_ok()) return;
    Judge judge(problem, ends_.query);
    verdict_ = as_long_phase("the reference search",
                             [&] { return judge.judge(search_.checked, choice.bound(problem.moves)); });
    optimal_ = judge.optimal();
  }

  const Verdict& verdict() const { return verdict_; }

  const DistanceField& field() const { return search_.reply.field; }

  void draw(const std::string& file) {
    Picture picture(grid_);
    if (!field().empty()) {
      picture.shade_distances(field());
    } else if (!problem_.costs.empty()) {
      picture.shade_costs(problem_.costs);
    } else {
      explore_into(picture);
      return picture.write(file);
    }
    picture.set_answer(ends_.query.start, goals(), search_.reply.path);
    picture.write(file);
  }

  void draw(Gallery::Panel& panel) {
    panel.lines = {options_.solver + (threads_ > 1 ? fmt::format(" on {} threads", threads_) : "")};
    if (!verdict_.is_ok()) {
      panel.lines.emplace_back(verdict_.status == Status::skipped ? "declined" : to_string(verdict_.status));
      return panel.picture.set_answer(ends_.query.start, goals(), {});
    }
    const Search drawn = explore_into(panel.picture);
    const Answer answer = drawn.checked.answer;
    const std::string length =
        answer.is_found()
            ? fmt::format("{} {:.7g}", answer.reached > 0 ? "farthest" : "length", answer.length.value())
            : "no path";
    panel.lines.push_back(
        drawn.counts.expanded > 0 ? fmt::format("{} expanded, {}", drawn.counts.expanded, length) : length);
  }

  // In a second run, so that the times that are printed stay those without a probe.
  void trace(const std::string& file) {
    struct Traced : TrialObserver {
      void stage_ended(Stage stage, double) override {
        if (stage == Stage::search) timeline.end();
      }
      Timeline timeline;
    } traced;
    Counters counters(std::bind_front(&Timeline::add, &traced.timeline));
    Verdict verdict;
    run_on_solver_thread(threads_, options_.stack_limit, on_overflow, [&](const ThreadStacks&) {
      traced.timeline.begin(threads_);
      verdict = run_trial(trial(Probe{.counters = &counters}), traced);
    });
    if (!verdict.is_ok()) throw std::runtime_error("the traced run failed: " + verdict.reason);
    if (!traced.timeline.has_phases())
      fail("--trace: {} names no phases; a solver in C++ does that with probe.phase", options_.solver);
    traced.timeline.write(
        file, fmt::format("{} on {} thread{}", options_.solver, threads_, threads_ == 1 ? "" : "s"));
  }

  void print_json(const std::vector<std::string>& notes) const {
    const bool ok = verdict_.is_ok();
    const auto point = [](Point p) { return Json::array({p.x, p.y}); };
    const Json head{{"status", to_string(verdict_.status)},
                    {"reason", ok ? Json() : Json(verdict_.reason)},
                    {"found", search_.checked.answer.is_found()},
                    {"length", json_of(search_.checked.answer)},
                    {"solver", options_.solver},
                    {"threads", threads_},
                    {"moves", to_string(options_.input.moves)},
                    {"width", grid_.width()},
                    {"height", grid_.height()},
                    {"start", point(ends_.query.start)},
                    {"goal", goal() ? point(goal().value()) : Json()},
                    {"start_rule", ends_.start_rule},
                    {"goal_rule", ends_.goal_rule},
                    {"prepare_s", ok ? Json(prepare_s_) : Json()},
                    {"search_s", ok ? Json(search_.seconds) : Json()},
                    {"build_s", ok && index_ ? Json(index_->cost().time.wall_s) : Json()},
                    {"index_bytes", ok && index_ ? Json(index_->cost().index_bytes) : Json()},
                    {"notes", notes},
                    {"task", to_string(problem_.task)},
                    {"step_cost", problem_.costs.empty() ? Json() : Json(to_string(problem_.step_cost))},
                    {"reached", field().empty() ? Json() : Json(search_.checked.answer.reached)}};
    // The path is streamed: as JSON values, a long one would take gigabytes.
    std::string text = to_text(head);
    text.pop_back();
    std::cout << text << ",\"path\":[";
    for (std::size_t i = 0; i < search_.reply.path.size(); ++i)
      std::cout << fmt::format("{}[{},{}]", i == 0 ? "" : ",", search_.reply.path[i].x,
                               search_.reply.path[i].y);
    std::cout << "]}\n";
  }

  void print_problem(bool with_path) const {
    if (with_path && grid_.width() <= 60 && grid_.height() <= 60) {
      std::cout << draw_as_text(grid_, ends_.query.start, goals(),
                                verdict_.is_ok() ? search_.reply.path : Path{}, isatty(STDOUT_FILENO) != 0);
    }
    std::cout << fmt::format("maze    {}x{}, moves {}\n", grid_.width(), grid_.height(),
                             to_string(problem_.moves));
    if (const CellCosts& costs = problem_.costs; !costs.empty()) {
      std::cout << fmt::format("costs   {} to {}, with --step-cost {}\n", costs.least(), costs.greatest(),
                               to_string(problem_.step_cost));
    }
    std::cout << fmt::format("start   {} ({})\n", to_string(ends_.query.start), ends_.start_rule);
    if (!goals().empty()) std::cout << fmt::format("goal    {}\n", describe_goals(ends_));
  }

  void print_outcome() const {
    if (!verdict_.is_ok()) {
      std::cout << fmt::format("status  {}: {}\n", to_string(verdict_.status), verdict_.reason)
                << fmt::format("solver  {}\n", options_.solver);
      return;
    }
    print_answer();
    std::cout << fmt::format("solver  {} on {} thread{}: prepare {}, search {}\n", options_.solver, threads_,
                             threads_ == 1 ? "" : "s", format_seconds(prepare_s_),
                             format_seconds(search_.seconds));
    if (index_) {
      std::cout << fmt::format("index   {}, built in {}\n",
                               format_bytes(static_cast<double>(index_->cost().index_bytes)),
                               format_seconds(index_->cost().time.wall_s));
    }
  }

 private:
  Path goals() const { return problem_.task == TaskKind::path ? Path{ends_.query.goal} : problem_.goals; }

  // Of several, the one that was reached.
  std::optional<Point> goal() const {
    if (problem_.task == TaskKind::path) return ends_.query.goal;
    return search_.reply.path.empty() ? std::nullopt : std::optional(search_.reply.path.back());
  }

  // In a second run, on the same threads. The path is that run's own, so it is judged too.
  Search explore_into(Picture& picture) {
    struct Watched : TrialObserver {
      void searched(Search& found) override { search = std::move(found); }
      Search search;
    } watched;
    const std::function<void(Point)> observer = [&](Point cell) { picture.explore(cell); };
    Verdict verdict;
    if (launcher_) {  // an outside program does not tell which cells it explores
      watched.search = search_;
    } else {
      run_on_solver_thread(threads_, options_.stack_limit, on_overflow, [&](const ThreadStacks&) {
        verdict = run_trial(trial(Probe{&observer}), watched);
      });
    }
    Judge judge(problem_, ends_.query);
    judge.recall(optimal_);
    if (verdict.is_ok()) verdict = judge.judge(watched.search.checked, choice_.bound(problem_.moves));
    if (!verdict.is_ok()) throw std::runtime_error("the run for the picture failed: " + verdict.reason);
    picture.set_answer(ends_.query.start, goals(), watched.search.reply.path);
    return std::move(watched.search);
  }

  void print_answer() const {
    const Answer answer = search_.checked.answer;
    const double length = answer.length.value();
    if (answer.reached > 0) {
      std::cout << fmt::format("field   {} cells reached, the farthest at {:.10g} (verified)\n",
                               answer.reached, length);
    } else if (!answer.is_found()) {
      std::cout << "length  no path (verified)\n";
    } else if (answer_fault(answer, optimal_, 1, tolerance_of(problem_)).empty()) {
      std::cout << fmt::format("length  {:.10g} (verified shortest)\n", length);
    } else {
      std::cout << fmt::format("length  {:.10g} (verified; the shortest is {:.10g})\n", length,
                               optimal_.length.value());
    }
    if (!problem_.goals.empty() && goal())
      std::cout << fmt::format("reached {}\n", to_string(goal().value()));
  }

  Trial trial(std::optional<Probe> probe = {}) {
    return {problem_,
            choice_,
            {&ends_.query, 1},
            static_cast<std::size_t>(options_.stack_limit),
            probe,
            index_ ? index_->files().path() : "",
            launcher_ ? launcher_->launch() : Launch{}};
  }

  void stage_ended(Stage stage, double seconds) override {
    if (stage == Stage::preparation) prepare_s_ = seconds;
  }
  void searched(Search& search) override { search_ = std::move(search); }

  SolveOptions options_;
  const SolverChoice& choice_;
  const GridProblem& problem_;
  const Grid& grid_;
  Endpoints ends_;
  int threads_;
  std::optional<Index> index_;
  std::optional<ScratchFolder> map_folder_;
  std::optional<OutsideLauncher> launcher_;
  Verdict verdict_;
  Search search_;
  Answer optimal_;
  double prepare_s_ = 0;
};

void check_outputs(const SolveOptions& options, std::size_t solvers) {
  if (solvers > 1 && (!options.trace_file.empty() || !options.field_file.empty()))
    fail("--trace and -o take one solver");
  if (solvers > Gallery::most_panels && !options.picture.empty())
    fail("--draw takes at most {} solvers", Gallery::most_panels);
  if (options.colouring == Colouring::thread && options.picture.empty()) fail("--colour needs --draw");
  if (!options.picture.empty()) Gallery::check_extension(options.picture);
  if (!options.trace_file.empty()) Timeline::check_extension(options.trace_file);
  if (!options.trace_file.empty() && options.trace_file == options.picture)
    fail("--draw and --trace name one file");
  if (!options.field_file.empty() &&
      (options.task != TaskKind::field || extension_of(options.field_file) != ".npy"))
    fail("-o saves a field, so it needs --task field and a name that ends in .npy");
  std::vector<std::filesystem::path> inputs = files_of_maze(options.input.file);
  if (options.program) {
    for (const auto& [word, file] : options.program->files()) inputs.push_back(file);
  }
  for (const std::string& output : {options.picture, options.field_file, options.trace_file}) {
    if (!output.empty()) require_replaceable(output, inputs);
  }
}

void save_outputs(Solution& solution, const SolveOptions& options, const Grid& grid, bool with_picture) {
  if (with_picture && !options.picture.empty()) solution.draw(options.picture);
  if (!options.field_file.empty()) {
    write_file(options.field_file, [&](std::ostream& out) {
      write_npy(out, grid, [&](Point cell) { return solution.field()[grid.index_of(cell)]; });
    });
  }
  if (!options.trace_file.empty()) solution.trace(options.trace_file);
}

}  // namespace

int solve_command(const Program& program, SolveOptions options) {
  const MazeInput& input = options.input;
  if (options.solver.empty()) options.solver = options.program ? options.program->name : "auto";
  if (options.program && options.solver != options.program->name)
    fail("--solver {} and --program {} name two solvers; give one", options.solver, options.program->name);
  if (options.program) continue_under_guard();
  std::optional<HeldMessages> held(std::in_place);
  const std::vector<SolverInfo> catalog = options.program
                                              ? std::vector{ask_program(*options.program, {.timeout_s = 60})}
                                              : program.catalog.solvers;
  const std::vector<std::string> specs = expand_specs(options.solver, catalog);
  std::vector<SolverChoice> choices;
  choices.reserve(specs.size());
  for (const std::string& spec : specs)
    choices.emplace_back(options.program ? spec_name(spec) : spec, catalog);
  options.input.ends.task = implied_task(options.task, input.ends);
  check_outputs(options, specs.size());
  Reading reading =
      as_long_phase("reading " + input.file, [&] { return Reading(input.file, input.reading); });
  const Maze& maze = reading.maze();
  const Endpoints ends = reading.choose_ends(input.ends);
  const GridProblem problem{maze.grid, input.moves, maze.costs, input.step_cost, input.ends.task, ends.goals};
  for (const SolverChoice& choice : choices) {
    const std::int64_t loops = choice.info().needs_no_loops ? count_loops(maze.grid, input.moves) : 0;
    if (const auto refusal = refusal_of(choice.info(), Needs::of(problem), loops))
      fail("{}: {}", input.file, *refusal);
  }
  held.reset();

  const bool is_alone = specs.size() == 1;
  std::optional<Gallery> gallery;
  if (!options.picture.empty() &&
      (!is_alone || extension_of(options.picture) == ".gif" || options.colouring == Colouring::thread))
    gallery.emplace(maze.grid, specs.size(), options.colouring);
  bool has_fault = false;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    options.solver = specs[i];
    Solution solution(options, choices[i], problem, ends);
    const auto& [status, reason] = solution.verdict();
    if (status == Status::skipped && is_alone) fail("{}: {}", input.file, reason);
    if (options.as_json) {
      solution.print_json(reading.notes());
    } else {
      if (i == 0) solution.print_problem(is_alone);
      if (!is_alone) std::cout << '\n';
      solution.print_outcome();
    }
    if (gallery) solution.draw(gallery->add_panel());
    if (status == Status::ok) save_outputs(solution, options, maze.grid, !gallery);
    has_fault |= status == Status::wrong || status == Status::crashed || status == Status::timeout;
  }
  if (gallery) gallery->write(options.picture);
  return has_fault ? 1 : 0;
}

}  // namespace mazebench::bench
