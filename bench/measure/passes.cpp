#include "mazebench/bench/measure/passes.hpp"

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <utility>

#include "mazebench/bench/measure/shared_problem.hpp"
#include "mazebench/bench/measure/yardstick.hpp"
#include "mazebench/bench/system/process_memory.hpp"

namespace mazebench::bench {
namespace {

// Warm runs are repeated until they fill this time.
constexpr double least_warm_s = 0.01;

// Tells the harness which stage runs, so that it can stop and blame the right one, and gives it the answers.
class Reporter : public TrialObserver {
 public:
  explicit Reporter(Channel& channel) : channel_(channel) {}

  void run(const Trial& trial) { end_unless_ok(run_trial(trial, *this)); }

  void stage_begins(Stage stage) override {
    channel_.stage_began = Channel::Clock::now();
    if (stage == Stage::search) channel_.turn = channel_.stage == Stage::search ? channel_.turn + 1 : 0;
    channel_.stage = stage;
  }

  void stage_ended(Stage stage, double seconds) override {
    if (stage != Stage::teardown && seconds > channel_.limits.seconds_for(stage))
      channel_.end_worker(Status::timeout, timeout_reason(channel_.limits, stage));
    channel_.stage_began = Channel::Clock::now();
  }

  // Of several runs, the worst answer is the one that counts.
  void searched(Search& search) override {
    QuerySlot& slot = channel_.slots()[channel_.turn];
    const auto& [answer, fault] = search.checked;
    if (!fault.empty()) {
      FaultText text;
      text.set(fault);
      write_at(channel_.place_of_fault(channel_.turn), text);
      slot.has_fault = true;
    }
    if (!slot.answered || slot.answer.length < answer.length) slot.answer = answer;
    slot.answered = true;
  }

 protected:
  void write_at(std::size_t place, const auto& value) const {
    if (std::cmp_not_equal(pwrite(channel_descriptor, &value, sizeof value, static_cast<off_t>(place)),
                           sizeof value))
      channel_.end_worker(Status::crashed, "it has closed the harness's descriptor, or left it no memory");
  }

  void end_unless_ok(const Verdict& verdict) const {
    if (!verdict.is_ok()) channel_.end_worker(verdict.status, verdict.reason);
  }

  void enforce_memory_limit(std::int64_t used) const {
    const std::int64_t limit = channel_.limits.memory_bytes;
    if (limit > 0 && used > limit) channel_.end_worker(Status::out_of_memory, memory_reason(limit));
  }

  Channel& channel_;
};

class Timer : public Reporter {
 public:
  Timer(Channel& channel, const Trial& trial, Guest& guest)
      : Reporter(channel), trial_(trial), guest_(guest), processor_(channel.threads, guest.runs_in_worker()) {
    guest.before_timing();
  }

  void time_cold() {
    channel_.first_wait = WaitReading::of(getpid());
    wake_threads();
    run(trial_);
    channel_.extra = processor_.extra();
  }

  // Google Benchmark tries ever more iterations until they fill the least time. The last try counts.
  void time_warm() {
    time_cold();
    is_first_run_ = false;
    const auto iterate = [&](benchmark::State& state) {
      for (QuerySlot& slot : channel_.slots()) slot.figures = Times{};
      channel_.shared = {};
      channel_.last_wait.reset();
      channel_.first_wait = WaitReading::of(getpid());
      wake_threads();
      for ([[maybe_unused]] auto iteration : state) run(trial_);
      channel_.last_wait = WaitReading::of(getpid());
    };
    benchmark::RegisterBenchmark("case", iterate)
        ->UseRealTime()
        ->MeasureProcessCPUTime()
        ->MinTime(least_warm_s);
    struct Silent : benchmark::BenchmarkReporter {
      bool ReportContext(const Context&) override { return true; }
      void ReportRuns(const std::vector<Run>&) override {}
    } reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    // What the first run showed must not drown in the mean of many.
    const ExtraProcessorTime extra = processor_.extra();
    if (extra.beyond_threads_s + extra.between_stages_s > 0) channel_.extra = extra;
  }

  void stage_begins(Stage stage) override {
    if (stage == Stage::teardown && is_first_run_) {
      channel_.last_wait = WaitReading::of(getpid());
      processor_.watch_after_last_stage();
    }
    Reporter::stage_begins(stage);
    if (stage == Stage::preparation) processor_.run_begins();
    if (stage != Stage::teardown && stage != Stage::launch) processor_.stage_begins();
  }

  void stage_ended(Stage stage, double seconds) override {
    if (stage == Stage::launch) {
      if (is_first_run_) channel_.first_wait = WaitReading::of(getpid());
      return;
    }
    if (stage == Stage::teardown) return teardown_ended(seconds);
    const Elapsed elapsed{seconds, processor_.stage_ended(seconds)};
    Reporter::stage_ended(stage, seconds);
    if (stage == Stage::preparation) {
      channel_.shared.preparation += elapsed;
      ++channel_.shared.iterations;
      return;
    }
    auto& times = std::get<Times>(channel_.slots()[channel_.turn].figures);
    times.search += elapsed;
    times.pipe_s += std::min(seconds, guest_.pipe_seconds());
  }

 private:
  void teardown_ended(double seconds) {
    if (guest_.runs_in_worker())
      channel_.shared.teardown_s = channel_.shared.teardown_s.value_or(0) + seconds;
  }

  const Trial& trial_;
  Guest& guest_;
  ProcessorWatch processor_;
  bool is_first_run_ = true;
};

class Counter : public Reporter {
 public:
  Counter(Channel& channel, const ThreadStacks& stacks, std::int64_t input_bytes, const Guest& guest)
      : Reporter(channel) {
    if (guest.runs_in_worker()) meter_.emplace(stacks, input_bytes, Precision::exact);
  }

  void stage_begins(Stage stage) override {
    Reporter::stage_begins(stage);
    if (stage != Stage::teardown) return;
    channel_.peaks = meter_ ? meter_->finish(channel_.children_bytes) : peaks_of_children();
    enforce_memory_limit(channel_.peaks->total);
  }

  void stage_ended(Stage stage, double seconds) override {
    Reporter::stage_ended(stage, seconds);
    if (meter_ && stage != Stage::teardown && channel_.limits.memory_bytes > 0)
      enforce_memory_limit(meter_->heap_and_stack());
  }

  void preparation_counted(const Probe& probe) override {
    channel_.shared.prepare_work = probe.work;
    channel_.shared.prepare_span = probe.span;
    channel_.preparation_counts = channel_.counters.take();
  }

  void searched(Search& search) override {
    Reporter::searched(search);
    const auto& [path, field] = search.reply;
    channel_.slots()[channel_.turn].figures =
        Counts{static_cast<std::int64_t>(path.capacity() * sizeof(Point) + field.capacity() * sizeof(double)),
               search.counts.expanded, search.counts.work, search.counts.span};
    const Counters::Values own = channel_.counters.take();
    for (std::size_t counter = 0; counter < own.size(); ++counter) {
      if (own[counter] > 0) write_at(channel_.place_of_count(counter, channel_.turn), own[counter]);
    }
  }

 private:
  MemoryPeaks peaks_of_children() const {
    return {std::max(channel_.children_bytes.load(), descendants_data_bytes(getpid())), {}, {}, {}};
  }

  std::optional<MemoryMeter> meter_;
};

// An index is built only once, so that one run gives both its time and its memory.
class Builder : public Reporter {
 public:
  Builder(Channel& channel, const ThreadStacks& stacks, std::int64_t input_bytes)
      : Reporter(channel), processor_(channel.threads), meter_(stacks, input_bytes, Precision::light) {}

  void build(const Trial& trial) {
    channel_.first_wait = WaitReading::of(getpid());
    wake_threads();
    end_unless_ok(run_building(trial, *this));
    channel_.last_wait = WaitReading::of(getpid());
    processor_.watch_after_last_stage();
    channel_.extra = processor_.extra();
    channel_.peaks = meter_.finish(channel_.children_bytes);
    enforce_memory_limit(channel_.peaks->total);
    channel_.slots()[0].answered = true;
  }

  void stage_begins(Stage stage) override {
    Reporter::stage_begins(stage);
    processor_.run_begins();
    processor_.stage_begins();
  }

  void stage_ended(Stage stage, double seconds) override {
    channel_.shared.preparation = {seconds, processor_.stage_ended(seconds)};
    Reporter::stage_ended(stage, seconds);
  }

 private:
  ProcessorWatch processor_;
  MemoryMeter meter_;
};

}  // namespace

void do_pass(Channel& channel, Trial trial, const ThreadStacks& stacks, Guest& guest) {
  channel.baseline_bytes = resident_bytes(getpid());
  if (channel.pass == Pass::cold || channel.pass == Pass::warm) {
    const auto began = Channel::Clock::now();
    Timer timer(channel, trial, guest);
    channel.pass == Pass::cold ? timer.time_cold() : timer.time_warm();
    const std::chrono::duration<double> elapsed = Channel::Clock::now() - began;
    channel.stage_began = Channel::Clock::now();
    channel.yardstick_s = yardstick_seconds(std::min(channel.threads, channel.cores), elapsed.count());
  }
  if (channel.pass == Pass::check) Reporter(channel).run(trial);
  const auto input_bytes = bytes_of(trial.problem) + static_cast<std::int64_t>(trial.queries.size_bytes());
  if (channel.pass == Pass::build) Builder(channel, stacks, input_bytes).build(trial);
  if (channel.pass == Pass::memory) {
    trial.probe = Probe{.counters = &channel.counters};
    Counter(channel, stacks, input_bytes, guest).run(trial);
  }
  std::fflush(nullptr);
  // Paths were checked against this copy, and marks in it would be memory that nothing counts.
  if (terrain_hash(trial.problem.grid, trial.problem.costs) != channel.terrain_hash.get())
    channel.end_worker(Status::wrong, "it changed the grid");
  channel.end_worker(Status::ok, "");
}

}  // namespace mazebench::bench
