#include "mazebench/bench/trial/trial.hpp"

#include <chrono>

#include "mazebench/algorithms/support/declining.hpp"
#include "mazebench/algorithms/support/mapped_stack.hpp"

namespace mazebench::bench {
namespace {

// What the exception being handled says about the solver that threw it.
Verdict verdict_on_exception(Stage stage) {
  try {
    throw;
  } catch (const SolverFault& fault) {
    return {fault.status, fault.what()};
  } catch (const StackOverflow& error) {
    return {Status::stack_overflow, error.what()};
  } catch (const QueryDeclined& error) {
    return {Status::skipped, error.what()};
  } catch (const std::bad_alloc&) {
    return {Status::out_of_memory, "an allocation failed"};
  } catch (const std::exception& error) {
    const bool may_decline = stage == Stage::building || stage == Stage::preparation;
    if (may_decline && dynamic_cast<const InputError*>(&error) != nullptr)
      return {Status::skipped, error.what()};
    return {Status::crashed, std::string("threw an exception: ") + error.what()};
  } catch (...) {
    return {Status::crashed, "threw something that is no std::exception"};
  }
}

Verdict run_stage(Stage stage, TrialObserver& observer, double& seconds, auto action) {
  using Clock = std::chrono::steady_clock;
  observer.stage_begins(stage);
  try {
    const Clock::time_point began = Clock::now();
    action();
    seconds = std::chrono::duration<double>(Clock::now() - began).count();
  } catch (...) {
    return verdict_on_exception(stage);
  }
  observer.stage_ended(stage, seconds);
  return {};
}

Setup setup_of(const Trial& trial) {
  Setup setup = trial.solver.setup(trial.problem, MappedStack::fitting(trial.stack_limit));
  setup.index = trial.index;
  return setup;
}

}  // namespace

Verdict run_building(const Trial& trial, TrialObserver& observer) {
  const Setup setup = setup_of(trial);
  double seconds = 0;
  return run_stage(Stage::building, observer, seconds, [&] { trial.solver.info().build(setup); });
}

Verdict run_trial(const Trial& trial, TrialObserver& observer) {
  std::unique_ptr<Solver> solver;
  double prepare_s = 0;
  std::optional<Probe> preparation = trial.probe;
  Setup setup = setup_of(trial);
  if (preparation) setup.probe = &*preparation;
  Preparation prepare = trial.solver.info().prepare;
  Verdict verdict;
  if (trial.launch)
    verdict = run_stage(Stage::launch, observer, prepare_s, [&] { prepare = trial.launch(setup); });
  if (verdict.is_ok())
    verdict = run_stage(Stage::preparation, observer, prepare_s, [&] { solver = prepare(setup); });
  if (verdict.is_ok() && preparation) observer.preparation_counted(*preparation);
  const TaskRules& task = task_rules(trial.problem.task);
  for (const Query query : trial.queries) {
    if (!verdict.is_ok()) break;
    Search search{.counts = trial.probe.value_or(Probe{})};
    verdict = run_stage(Stage::search, observer, search.seconds, [&] {
      search.reply = task.ask(*solver, trial.problem, query, trial.probe ? &search.counts : nullptr);
    });
    if (!verdict.is_ok()) break;
    search.checked = task.check(trial.problem, query, search.reply);
    observer.searched(search);
  }
  double teardown_s = 0;
  return verdict.is_ok() ? run_stage(Stage::teardown, observer, teardown_s, [&] { solver.reset(); })
                         : verdict;
}

}  // namespace mazebench::bench
