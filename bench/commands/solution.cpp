#include "mazebench/bench/commands/solution.hpp"

#include <unistd.h>

#include <cmath>
#include <csignal>
#include <iostream>

#include "mazebench/bench/commands/timeline.hpp"
#include "mazebench/bench/measure/surroundings.hpp"
#include "mazebench/bench/store/json.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/bench/trial/judge.hpp"
#include "mazebench/bench/trial/solver_thread.hpp"
#include "mazebench/grid/point_text.hpp"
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

}  // namespace

Solution::Solution(SolveOptions options, const SolverChoice& choice, const GridProblem& problem,
                   Endpoints ends)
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

void Solution::draw(const std::string& file) {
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

void Solution::draw(Gallery::Panel& panel) {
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

void Solution::trace(const std::string& file) {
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

void Solution::print_json(const std::vector<std::string>& notes) const {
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

void Solution::print_problem(bool with_path) const {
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

void Solution::print_outcome() const {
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

std::optional<Point> Solution::goal() const {
  if (has_one_goal(problem_.task)) return ends_.query.goal;
  return search_.reply.path.empty() ? std::nullopt : std::optional(search_.reply.path.back());
}

Search Solution::explore_into(Picture& picture) {
  struct Watched : TrialObserver {
    void searched(Search& found) override { search = std::move(found); }
    Search search;
  } watched;
  const std::function<void(Point)> observer = [&](Point cell) { picture.explore(cell); };
  Verdict verdict;
  if (launcher_) {  // an outside program does not tell which cells it explores
    watched.search = search_;
  } else {
    run_on_solver_thread(threads_, options_.stack_limit, on_overflow,
                         [&](const ThreadStacks&) { verdict = run_trial(trial(Probe{&observer}), watched); });
  }
  Judge judge(problem_, ends_.query);
  judge.recall(optimal_);
  if (verdict.is_ok()) verdict = judge.judge(watched.search.checked, choice_.bound(problem_.moves));
  if (!verdict.is_ok()) throw std::runtime_error("the run for the picture failed: " + verdict.reason);
  picture.set_answer(ends_.query.start, goals(), watched.search.reply.path);
  return std::move(watched.search);
}

void Solution::print_answer() const {
  const Answer answer = search_.checked.answer;
  const double length = answer.length.value();
  if (answer.reached > 0) {
    std::cout << fmt::format("field   {} cells reached, the farthest at {:.10g} (verified)\n", answer.reached,
                             length);
  } else if (!answer.is_found()) {
    std::cout << "length  no path (verified)\n";
  } else if (answer_fault(answer, optimal_, 1, tolerance_of(problem_)).empty()) {
    std::cout << fmt::format("length  {:.10g} (verified shortest)\n", length);
  } else {
    std::cout << fmt::format("length  {:.10g} (verified; the shortest is {:.10g})\n", length,
                             optimal_.length.value());
  }
  if (!problem_.goals.empty() && goal()) std::cout << fmt::format("reached {}\n", to_string(goal().value()));
}

Trial Solution::trial(std::optional<Probe> probe) {
  return {problem_,
          choice_,
          {&ends_.query, 1},
          static_cast<std::size_t>(options_.stack_limit),
          probe,
          index_ ? index_->files().path() : "",
          launcher_ ? launcher_->launch() : Launch{}};
}

void Solution::stage_ended(Stage stage, double seconds) {
  if (stage == Stage::preparation) prepare_s_ = seconds;
}

}  // namespace mazebench::bench
