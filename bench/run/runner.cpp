#include "mazebench/bench/run/runner.hpp"

#include <iostream>

#include "mazebench/bench/measure/surroundings.hpp"
#include "mazebench/bench/measure/yardstick.hpp"
#include "mazebench/bench/run/agenda.hpp"
#include "mazebench/bench/run/code_watch.hpp"
#include "mazebench/bench/run/family_picture.hpp"
#include "mazebench/bench/run/instance_run.hpp"
#include "mazebench/bench/run/joining.hpp"
#include "mazebench/bench/run/progress.hpp"
#include "mazebench/bench/run/run_log.hpp"
#include "mazebench/bench/run/run_manifest.hpp"
#include "mazebench/bench/run/timeouts.hpp"
#include "mazebench/bench/store/results_folder.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/load.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/bench/system/shell_words.hpp"
#include "mazebench/bench/system/signals.hpp"

namespace mazebench::bench {
namespace {

double cells_searched(const Instance& instance) {
  return static_cast<double>(instance.cells()) * static_cast<double>(instance.query_count);
}

ResultsFolder open_results(const Study& study, const std::filesystem::path& folder, StopToken stop) {
  const LongPhase phase("reading " + folder.string(), {stop});
  const Json manifest = make_manifest(study);
  return {folder, [&] { return resumed_manifest(folder, manifest); }, ResultsFolder::Use::measuring};
}

class Runner {
 public:
  Runner(const Study& study, const std::filesystem::path& folder, StopToken stop)
      : study_(study),
        cache_(study.sweep.index_cache.empty() ? nullptr
                                               : std::make_unique<IndexCache>(study.sweep.index_cache, stop)),
        results_(open_results(study, folder, stop)),
        context_{stop, [this] { results_.keep_in_place(); }, [this] { stop_early(); }} {}
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  int run() {
    try {
      measure_all();
    } catch (const Interrupted&) {
      stop_early();
      throw;
    }
    current_.reset();
    const bool complete = has_every_case(results_.manifest(), results_.record());
    if (!complete && unmeasured_ == 0)
      log_info(fmt::format("the folder's lists allow more cases; to measure them, run its {} into it",
                           manifest_name));
    const Summary summary = while_writing("writing runs.csv", [&] { return results_.finish(complete); });
    warn_of_disturbed_cases(results_.record());
    summary.print(std::cout);
    std::cout << "results: " << results_.path().string() << '\n';
    if (unmeasured_ > 0)
      throw std::runtime_error(fmt::format(
          "{} of the cases were paused too often to be measured; the same command tries them again",
          unmeasured_));
    return summary.has_faults() ? 1 : 0;
  }

 private:
  void stop_early() {
    // Writing these takes about a second.
    constexpr std::size_t most_rows_exported = 10'000;
    if (!is_writing_) results_.keep_in_place();
    if (!is_writing_ && results_.record().row_count() <= most_rows_exported) {
      results_.finish(false);
    } else {
      results_.remove_partial_files();
      log_info(
          "the finished cases are in runs.jsonl; runs.csv and benchmark.json are written when the run ends");
    }
    log_info(
        fmt::format("the same command with -o {} resumes the run", shell_word(results_.path().string())));
  }

  // If Ctrl-C ends this phase, the folder is left as after a kill.
  template <class Write>
  std::invoke_result_t<Write> while_writing(const char* activity, const Write& write) {
    is_writing_ = true;
    auto written = as_long_phase(activity, write, context_);
    is_writing_ = false;
    return written;
  }

  void recall_timeouts() {
    if (!study_.sweep.skip_after_timeout) return;
    const auto note = [&](std::uint64_t key, const CaseRows& rows) {
      if (results_.record().find(key)->is_chosen_by(study_.sweep.retry)) return;
      for (std::size_t place = 0; place < rows.count; ++place) timeouts_.note(rows.make(place));
    };
    results_.record().for_each_case(note,
                                    [](const Record::Stored& stored) { return stored.has(Status::timeout); });
  }

  void measure_all() {
    const Sweep& sweep = study_.sweep;
    Progress progress;
    std::size_t cases = 0;
    as_long_phase(
        "finding what is left to measure",
        [&] {
          recall_timeouts();
          study_.plan.for_each_case([&](const Case&) { ++cases; });
          for_each_due_case(study_.plan, results_.record(), sweep.retry,
                            [&](const Case& which) { progress.expect(1, cells_searched(which.instance)); });
        },
        context_);
    log_info(
        fmt::format("{} of {} cases to measure, into {}", progress.cases(), cases, results_.path().string()));
    warn_of_setup(study_);
    for_each_due_case(study_.plan, results_.record(), sweep.retry, [&](const Case& which) {
      context_.stop.throw_if_requested();
      progress.show();
      if (!current_ || !current_->is_of(which.instance)) begin_instance(which.instance);
      try {
        measure(which);
      } catch (const KeptPausing& error) {
        log_warning(fmt::format("{} on {} has no row: {}", which.contestant.solver, which.instance.name,
                                error.what()));
        ++unmeasured_;
      }
      progress.case_done(cells_searched(which.instance));
    });
    if (current_) current_->log_file_faults();
  }

  void begin_instance(const Instance& instance) {
    if (current_) current_->log_file_faults();
    current_.emplace(study_, context_, instance, cache_.get(), results_.path());
    warn_of_changed_grid(study_, instance, current_->terrain_hash());
    save_picture(results_.path(), instance, current_->problem(), study_.catalog);
  }

  Row::Number recent_control() {
    const int threads = std::min({study_.plan.most_threads(), processor_count(), fastest_cores_});
    if (const auto now = std::chrono::steady_clock::now(); threads > 1 && now >= next_control_) {
      control_ = std::round(100 * control_speedup(threads)) / 100;
      next_control_ = now + std::chrono::seconds(2);
    }
    return control_;
  }

  void note_code(const std::string& program) {
    Json& programs = results_.manifest()["programs"];
    if (!programs.contains(program)) return;
    if (!add_code(programs[program], study_.roster.at(program).subject->code_seen()).empty())
      results_.write_manifest();
    code_.require_unchanged(programs, program);
  }

  void measure(const Case& which) {
    const Row::Number control = recent_control();
    const Record::Stored* earlier = results_.record().find(which.key());
    // A skip must not take the place of a measurement.
    const bool may_skip = study_.sweep.skip_after_timeout &&
                          (earlier == nullptr || (earlier->troubles & trouble_of(Status::ok)).none());
    const std::int64_t attempt = earlier == nullptr ? 0 : earlier->attempt + 1;
    const CaseRows measured =
        current_.value().run(which, may_skip ? timeouts_.skip_for(which) : std::nullopt);
    const Row::Number load = load_.recent();
    note_code(which.contestant.solver);
    const auto now = std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
    const CaseRows rows = measured.through([&](Row& row) {
      row.measured_at = std::chrono::duration<double>(now.time_since_epoch()).count();
      row.control_speedup = control;
      row.load = load;
      row.attempt = attempt;
      timeouts_.note(row);
      faults_.note(row);
    });
    const auto append = [&] { return results_.append(rows); };
    // Starting a phase costs more than a few rows do.
    rows.count < 1000 ? append() : while_writing("writing the rows", append);
  }

  const Study& study_;
  std::unique_ptr<IndexCache> cache_;
  Timeouts timeouts_;
  ResultsFolder results_;
  RunContext context_;
  std::optional<InstanceRun> current_;
  int fastest_cores_ = study_.topology.fastest_cores();
  LoadWatch load_;
  Row::Number control_;
  std::chrono::steady_clock::time_point next_control_;
  FaultLog faults_;
  CodeWatch code_;
  std::size_t unmeasured_ = 0;
  std::atomic<bool> is_writing_ = false;
};

}  // namespace

int run_study(const Study& study, const std::filesystem::path& folder) {
  return Runner(study, folder, catch_interrupts()).run();
}

}  // namespace mazebench::bench
