#include "mazebench/bench/measure/worker.hpp"

#include <benchmark/benchmark.h>
#include <hwy/highway.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "mazebench/bench/measure/channel.hpp"
#include "mazebench/bench/measure/surroundings.hpp"
#include "mazebench/bench/measure/yardstick.hpp"
#include "mazebench/bench/outside/outside_solver.hpp"
#include "mazebench/bench/system/process_memory.hpp"
#include "mazebench/bench/system/process_tree.hpp"
#include "mazebench/bench/system/program_image.hpp"

// Early Highway measures the clock for 4 ms whenever it is loaded, which would be most of a worker's start.
// Only its own benchmarking tool uses the result, and this definition takes the place of the library's.
#if HWY_MAJOR == 1 && HWY_MINOR == 0
namespace hwy::platform {
[[gnu::weak]] std::uint64_t TimerResolution() { return 1; }
}  // namespace hwy::platform
#endif

namespace mazebench {
namespace {

// Warm runs are repeated until they fill this time.
constexpr double least_warm_s = 0.01;

Channel* channel = nullptr;
// Null unless the solver is an outside program.
OutsideLauncher* launcher = nullptr;

[[noreturn]] void end_with(Status status, std::string_view reason) {
  if (status == Status::timeout) channel->last_wait = WaitReading::of(getpid());
  channel->status = status;
  channel->reason.set(reason);
  channel->ended = true;
  _exit(0);
}

void end_unless_ok(const Verdict& verdict) {
  if (!verdict.is_ok()) end_with(verdict.status, verdict.reason);
}

void enforce_memory_limit(std::int64_t used) {
  const std::int64_t limit = channel->limits.memory_bytes;
  if (limit > 0 && used > limit) end_with(Status::out_of_memory, memory_reason(limit));
}

// Tells the harness which stage runs, so that it can stop and blame the right one, and gives it the answers.
class Reporter : public TrialObserver {
 public:
  void run(const Trial& trial) { end_unless_ok(run_trial(trial, *this)); }

  void stage_begins(Stage stage) override {
    channel->stage_began = Channel::Clock::now();
    channel->stage = stage;
  }

  void stage_ended(Stage stage, double seconds) override {
    if (seconds > channel->limits.seconds_for(stage))
      end_with(Status::timeout, timeout_reason(channel->limits, stage));
    channel->stage_began = Channel::Clock::now();
  }

  // Of several runs, the worst answer is the one that counts.
  void searched(Stage stage, Search& search) override {
    QuerySlot& slot = channel->slots()[stage];
    const auto& [answer, fault] = search.checked;
    if (!fault.empty()) slot.fault.set(fault);
    if (!slot.answered || !answer || (slot.answer && *slot.answer < *answer)) slot.answer = answer;
    slot.answered = true;
  }
};

class Timer : public Reporter {
 public:
  explicit Timer(const Trial& trial) : trial_(trial), processor_(channel->threads, launcher != nullptr) {
    if (launcher != nullptr) launcher->measure_pipe();
  }

  void time_cold() {
    channel->first_wait = WaitReading::of(getpid());
    wake_threads();
    run(trial_);
    channel->extra = processor_.extra();
  }

  // Google Benchmark tries ever more iterations until they fill the least time. The last try counts.
  void time_warm() {
    time_cold();
    is_first_run_ = false;
    const auto iterate = [&](benchmark::State& state) {
      for (QuerySlot& slot : channel->slots()) slot.times = {};
      channel->last_wait.reset();
      channel->first_wait = WaitReading::of(getpid());
      wake_threads();
      for ([[maybe_unused]] auto iteration : state) run(trial_);
      channel->last_wait = WaitReading::of(getpid());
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
    if (extra.beyond_threads_s + extra.between_stages_s > 0) channel->extra = extra;
  }

  void stage_begins(Stage stage) override {
    if (stage == destruction_stage && is_first_run_) {
      channel->last_wait = WaitReading::of(getpid());
      processor_.watch_after_last_stage();
    }
    Reporter::stage_begins(stage);
    if (stage == preparation_stage) processor_.run_begins();
    if (stage != destruction_stage && stage != launch_stage) processor_.stage_begins();
  }

  void stage_ended(Stage stage, double seconds) override {
    if (stage == launch_stage) {
      if (is_first_run_) channel->first_wait = WaitReading::of(getpid());
      return;
    }
    const Elapsed elapsed{seconds, processor_.stage_ended(seconds)};
    Reporter::stage_ended(stage, seconds);
    if (stage == preparation_stage) {
      preparation_ = elapsed;
      return;
    }
    Times& times = channel->slots()[stage].times;
    times.preparation += preparation_;
    times.search += elapsed;
    if (launcher != nullptr) times.pipe_s += std::min(seconds, launcher->pipe_seconds());
    ++times.iterations;
  }

 private:
  const Trial& trial_;
  ProcessorWatch processor_;
  Elapsed preparation_;
  bool is_first_run_ = true;
};

class Counter : public Reporter {
 public:
  Counter(const ThreadStacks& stacks, std::int64_t input_bytes) {
    if (launcher == nullptr) meter_.emplace(stacks, input_bytes, MemoryMeter::Accounts::both);
  }

  void stage_begins(Stage stage) override {
    Reporter::stage_begins(stage);
    if (stage != destruction_stage) return;
    channel->peaks = meter_ ? meter_->finish(channel->children_bytes) : outside_peaks();
    enforce_memory_limit(channel->peaks->total);
  }

  void stage_ended(Stage stage, double seconds) override {
    Reporter::stage_ended(stage, seconds);
    if (meter_ && channel->limits.memory_bytes > 0) enforce_memory_limit(meter_->heap_and_stack());
  }

  void preparation_counted(const Probe& probe) override {
    preparation_ = probe;
    channel->preparation_counts = channel->counters.take();
  }

  void searched(Stage stage, Search& search) override {
    Reporter::searched(stage, search);
    channel->slots()[stage].counts = {
        .path_bytes = static_cast<std::int64_t>(search.path.capacity() * sizeof(Point)),
        .expanded = search.counts.expanded,
        .work = search.counts.work,
        .span = search.counts.span,
        .prepare_work = preparation_.work,
        .prepare_span = preparation_.span};
    channel->slots()[stage].own_counts = channel->counters.take();
  }

 private:
  // What this process holds for an outside program is the harness's.
  static MemoryPeaks outside_peaks() {
    return {std::max(channel->children_bytes.load(), descendants_unbacked_bytes(getpid())), {}, {}, {}};
  }

  std::optional<MemoryMeter> meter_;
  Probe preparation_;
};

// An index is built only once, so that one run gives both its time and its memory.
class Builder : public Reporter {
 public:
  Builder(const ThreadStacks& stacks, std::int64_t input_bytes)
      : processor_(channel->threads), meter_(stacks, input_bytes, MemoryMeter::Accounts::kernel_only) {}

  void build(const Trial& trial) {
    channel->first_wait = WaitReading::of(getpid());
    wake_threads();
    end_unless_ok(run_building(trial, *this));
    channel->last_wait = WaitReading::of(getpid());
    processor_.watch_after_last_stage();
    channel->extra = processor_.extra();
    channel->peaks = meter_.finish(channel->children_bytes);
    enforce_memory_limit(channel->peaks->total);
    channel->slots()[0].answered = true;
  }

  void stage_begins(Stage stage) override {
    Reporter::stage_begins(stage);
    processor_.run_begins();
    processor_.stage_begins();
  }

  void stage_ended(Stage stage, double seconds) override {
    channel->slots()[0].times.preparation = {seconds, processor_.stage_ended(seconds)};
    Reporter::stage_ended(stage, seconds);
  }

 private:
  ProcessorWatch processor_;
  MemoryMeter meter_;
};

void open_channel() {
  struct stat file{};
  void* memory = MAP_FAILED;
  if (fstat(channel_descriptor, &file) == 0)
    memory =
        mmap(nullptr, file.st_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, channel_descriptor, 0);
  if (memory == MAP_FAILED) fail("{} is for the harness's own use", worker_flag);
  channel = static_cast<Channel*>(memory);
  if (channel->version != Channel::this_version)
    fail("the harness speaks version {} to its workers, and this one version {}", channel->version,
         Channel::this_version);
}

Grid receive_grid() {
  Grid grid(channel->grid_size.x, channel->grid_size.y);
  auto* bytes = reinterpret_cast<char*>(grid.row(0));
  for (std::size_t done = 0; done < row_bytes(grid);) {
    const ssize_t count =
        pread(grid_descriptor, bytes + done, row_bytes(grid) - done, static_cast<off_t>(done));
    if (count <= 0) throw std::runtime_error("cannot read the grid");
    done += count;
  }
  return grid;
}

// What any process pays once would otherwise be most of a small case's time. None of it runs a solver's code.
void warm_process() {
  fault_in_program();
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

void do_pass(Trial trial, const ThreadStacks& stacks) {
  channel->baseline_bytes = resident_bytes(getpid());
  if (channel->pass == Pass::cold || channel->pass == Pass::warm) {
    const auto began = Channel::Clock::now();
    Timer timer(trial);
    channel->pass == Pass::cold ? timer.time_cold() : timer.time_warm();
    const std::chrono::duration<double> elapsed = Channel::Clock::now() - began;
    channel->stage_began = Channel::Clock::now();
    channel->yardstick_s = yardstick_seconds(std::min(channel->threads, channel->cores), elapsed.count());
  }
  if (channel->pass == Pass::check) Reporter().run(trial);
  const auto input_bytes = static_cast<std::int64_t>(row_bytes(trial.grid) + trial.queries.size_bytes());
  if (channel->pass == Pass::build) Builder(stacks, input_bytes).build(trial);
  if (channel->pass == Pass::memory) {
    trial.probe = Probe{.counters = &channel->counters};
    Counter(stacks, input_bytes).run(trial);
  }
  std::fflush(nullptr);
  // Paths were checked against this copy, and marks in it would be memory that nothing counts.
  if (trial.grid.hash() != channel->grid_hash.get()) end_with(Status::wrong, "it changed the grid");
  end_with(Status::ok, "");
}

// The signal comes when the harness dies.
void begin_work(int signal) {
  open_channel();
  prctl(PR_SET_PDEATHSIG, signal);
  if (getppid() != channel->harness_process) _exit(1);
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::signal(SIGCONT, [](int) { channel->was_stopped = true; });
  offer_to_memory_killer();
  adopt_orphans();
  warm_process();
}

void hear_of_program(int, siginfo_t* info, void*) {
  if (info->si_code == CLD_STOPPED || info->si_code == CLD_CONTINUED) channel->was_stopped = true;
  if (info->si_code == CLD_KILLED || info->si_code == CLD_DUMPED)
    channel->program_killed_by = info->si_status;
  // A script that starts the real program passes its death on as 128 + n, or in Python as 256 - n.
  if (const int status = info->si_status; info->si_code == CLD_EXITED && status > 128)
    channel->program_killed_by = std::min(status - 128, 256 - status);
}

[[noreturn]] void work(const SolverChoice& choice) {
  std::vector<Query> queries;
  queries.reserve(channel->query_count);
  for (const QuerySlot& slot : channel->slots()) queries.push_back(slot.query);
  const Grid grid = receive_grid();
  Trial trial{
      grid, channel->moves,      choice, queries, static_cast<std::size_t>(channel->limits.stack_bytes),
      {},   channel->index.get()};
  if (launcher != nullptr) trial.launch = std::ref(*launcher);
  if (channel->pass == Pass::memory) MemoryMeter::prepare_process(MemoryMeter::Accounts::both);
  if (channel->pass == Pass::build) MemoryMeter::prepare_process(MemoryMeter::Accounts::kernel_only);
  const auto on_overflow = [] { end_with(Status::stack_overflow, "passed the stack limit"); };
  const std::vector<int> processors(channel->processors.begin(),
                                    channel->processors.begin() + channel->processor_count);
  run_on_solver_thread(
      channel->threads, trial.stack_limit, on_overflow,
      [&](const ThreadStacks& stacks) { do_pass(trial, stacks); }, processors);
  _exit(1);
}

}  // namespace

void run_worker(std::string_view solver, const std::vector<SolverInfo>& catalog) {
  begin_work(SIGKILL);
  work(SolverChoice(solver, catalog));
}

void run_outside_worker(std::string_view program) {
  end_descendants_on(SIGHUP);
  begin_work(SIGHUP);
  for (const int descriptor : {grid_descriptor, channel_descriptor}) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  struct sigaction listener{};
  listener.sa_sigaction = hear_of_program;
  listener.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGCHLD, &listener, nullptr);
  const Command command = Command::parse(program);
  OutsideLauncher own(command, channel->limits, channel->index.get(), false);
  launcher = &own;
  // The harness has held the case to its promises already.
  const std::vector catalog{declare_program(command.name, {.parallel = true})};
  work(SolverChoice(command.name, catalog));
}

}  // namespace mazebench
