#include "mazebench/bench/measure/passes.hpp"

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <utility>

#include "mazebench/bench/measure/disturber.hpp"
#include "mazebench/bench/measure/named_values.hpp"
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
  explicit Reporter(Channel& channel) : channel_(channel), values_(channel) {}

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
      values_.write_at(channel_.place_of_fault(channel_.turn), &text, sizeof text);
      slot.has_fault = true;
    }
    if (!slot.answered || slot.answer.length < answer.length) slot.answer = answer;
    slot.answered = true;
  }

 protected:
  void end_unless_ok(const Verdict& verdict) const {
    if (!verdict.is_ok()) channel_.end_worker(verdict.status, verdict.reason);
  }

  void enforce_memory_limit(std::int64_t used) const {
    const std::int64_t limit = channel_.limits.memory_bytes;
    if (limit > 0 && used > limit) channel_.end_worker(Status::out_of_memory, memory_reason(limit));
  }

  std::size_t preparation_turn() const { return channel_.query_count; }

  Channel& channel_;
  NamedValues values_;
};

class Timer : public Reporter {
 public:
  Timer(Channel& channel, Trial trial, Guest& guest, PerfEvents& events)
      : Reporter(channel),
        trial_(std::move(trial)),
        guest_(guest),
        events_(events),
        processor_(channel.threads, guest.runs_in_worker()) {
    // An outside program counts in every run, so its counts can be those of the timed one.
    if (!guest.runs_in_worker()) trial_.probe = Probe{.counters = &counters_};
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
      values_.clear();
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
    events_.lap();
  }

  void stage_ended(Stage stage, double seconds) override {
    const PerfEvents::Values events = events_.lap();
    if (stage == Stage::launch) {
      if (is_first_run_) channel_.first_wait = WaitReading::of(getpid());
      return;
    }
    if (stage == Stage::teardown) return teardown_ended(seconds, events);
    const Elapsed elapsed{seconds, processor_.stage_ended(seconds)};
    add_events(events, stage == Stage::search ? channel_.turn : preparation_turn());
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

  void preparation_counted(Probe& probe) override {
    values_.add(counters_, counters_.take(probe), preparation_turn());
  }

  void searched(Search& search) override {
    Reporter::searched(search);
    if (!trial_.probe) return;
    values_.add(counters_, counters_.take(search.counts), channel_.turn);
    values_.add("", "expanded", channel_.turn, static_cast<double>(search.counts.expanded));
  }

 private:
  void add_events(const PerfEvents::Values& events, std::size_t turn) {
    for (std::size_t i = 0; i < events_.names().size(); ++i)
      values_.add("perf.", events_.names()[i], turn, events[i]);
  }

  void teardown_ended(double seconds, const PerfEvents::Values& events) {
    if (!guest_.runs_in_worker()) return;
    channel_.shared.teardown_s = channel_.shared.teardown_s.value_or(0) + seconds;
    add_events(events, preparation_turn());
  }

  Trial trial_;
  Guest& guest_;
  PerfEvents& events_;
  Counters counters_;
  ProcessorWatch processor_;
  bool is_first_run_ = true;
};

class Counter : public Reporter {
 public:
  Counter(Channel& channel, const ThreadStacks& stacks, std::int64_t input_bytes, const Guest& guest)
      : Reporter(channel) {
    if (guest.runs_in_worker()) meter_.emplace(stacks, input_bytes, Precision::exact);
  }

  void count(Trial trial) {
    if (meter_) trial.probe = Probe{.counters = &counters_};
    run(trial);
  }

  void stage_begins(Stage stage) override {
    Reporter::stage_begins(stage);
    if (stage != Stage::teardown) return;
    channel_.peaks = meter_ ? meter_->finish(channel_.children_bytes) : peaks_of_children();
    enforce_memory_limit(channel_.peaks->total);
  }

  void stage_ended(Stage stage, double seconds) override {
    Reporter::stage_ended(stage, seconds);
    if (stage == Stage::launch) {
      startup_bytes_ = descendants_data_bytes(getpid());
      forget_descendants_peaks(getpid());
    }
    if (meter_ && stage != Stage::teardown && channel_.limits.memory_bytes > 0)
      enforce_memory_limit(meter_->heap_and_stack());
  }

  void preparation_counted(Probe& probe) override {
    values_.add(counters_, counters_.take(probe), preparation_turn());
    channel_.shared.prepare_work = probe.work;
    channel_.shared.prepare_span = probe.span;
  }

  void searched(Search& search) override {
    Reporter::searched(search);
    if (meter_) take_counts(search);
    const auto& [path, field] = search.reply;
    channel_.slots()[channel_.turn].figures =
        Counts{static_cast<std::int64_t>(path.capacity() * sizeof(Point) + field.capacity() * sizeof(double)),
               search.counts.expanded, search.counts.work, search.counts.span};
  }

 private:
  void take_counts(Search& search) {
    const Counters::Totals totals = counters_.take(search.counts);
    values_.add(counters_, totals, channel_.turn);
    values_.add("", "counted_s", channel_.turn, search.seconds);
    // Threads that follow one another cannot be told from threads that work side by side.
    if (channel_.threads == 1 || totals.busiest == 0 || totals.expanding_threads > channel_.threads + 1)
      return;
    if (totals.expanding_threads == 1 && !search.counts.owner_expanded) return;
    const double mean = static_cast<double>(search.counts.expanded) / channel_.threads;
    values_.add("", "imbalance", channel_.turn, std::max(1.0, static_cast<double>(totals.busiest) / mean));
  }

  MemoryPeaks peaks_of_children() const {
    const std::int64_t peak = std::max({channel_.children_bytes.load(), descendants_data_bytes(getpid()),
                                        descendants_peak_bytes(getpid()), startup_bytes_});
    return {peak, {}, {}, {}, startup_bytes_};
  }

  Counters counters_;
  std::optional<MemoryMeter> meter_;
  std::int64_t startup_bytes_ = 0;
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

void do_pass(Channel& channel, const Trial& trial, const ThreadStacks& stacks, Guest& guest,
             PerfEvents& events) {
  channel.baseline_bytes = resident_bytes(getpid());
  if (channel.pass == Pass::cold || channel.pass == Pass::warm) {
    const auto began = Channel::Clock::now();
    Timer timer(channel, trial, guest, events);
    channel.pass == Pass::cold ? timer.time_cold() : timer.time_warm();
    const std::chrono::duration<double> elapsed = Channel::Clock::now() - began;
    channel.stage_began = Channel::Clock::now();
    channel.yardstick_s = yardstick_seconds(std::min(channel.threads, channel.cores), elapsed.count());
  }
  if (channel.pass == Pass::stress && guest.runs_in_worker()) disturb_threads_from_now_on();
  if (channel.pass == Pass::check || channel.pass == Pass::stress) Reporter(channel).run(trial);
  const auto input_bytes = bytes_of(trial.problem) + static_cast<std::int64_t>(trial.queries.size_bytes());
  if (channel.pass == Pass::build) Builder(channel, stacks, input_bytes).build(trial);
  if (channel.pass == Pass::memory) Counter(channel, stacks, input_bytes, guest).count(trial);
  std::fflush(nullptr);
  // Paths were checked against this copy, and marks in it would be memory that nothing counts.
  if (terrain_hash(trial.problem.grid, trial.problem.costs) != channel.terrain_hash.get())
    channel.end_worker(Status::wrong, "it changed the grid");
  channel.end_worker(Status::ok, "");
}

}  // namespace mazebench::bench
