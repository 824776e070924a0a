#include "mazebench/bench/measure/worker.hpp"

#include <benchmark/benchmark.h>
#include <hwy/highway.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/measure/channel.hpp"
#include "mazebench/bench/measure/failure.hpp"

// Early Highway measures the clock for 4 ms whenever it is loaded, which would be most of a worker's start.
// Only its own benchmarking tool uses the result, and this definition takes the place of the library's.
#if HWY_MAJOR == 1 && HWY_MINOR == 0
namespace hwy::platform {
[[gnu::weak]] std::uint64_t TimerResolution() { return 1; }
}  // namespace hwy::platform
#endif

namespace mazebench {
namespace {

// Shorter cases are repeated until they fill this time. A longer one is timed on its first run.
constexpr double least_timed_s = 0.002;

Channel* channel = nullptr;

[[noreturn]] void end_with(Status status, std::string_view reason) {
  channel->status = status;
  channel->reason.set(reason);
  channel->ended = true;
  _exit(0);
}

double cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

struct Elapsed {
  double wall_s;
  double cpu_s;
};

// Times one preparation or search. The harness watches the stage, to stop and to blame the right one.
Elapsed run_stage(std::int64_t stage, auto action) {
  channel->stage_began = Channel::Clock::now();
  channel->stage = stage;
  const double cpu_before = cpu_seconds();
  const auto before = Channel::Clock::now();
  try {
    action();
  } catch (...) {
    const Failure failure = current_failure(stage == Channel::preparing);
    end_with(failure.status, failure.reason);
  }
  const std::chrono::duration<double> wall = Channel::Clock::now() - before;
  const double cpu = cpu_seconds() - cpu_before;
  if (wall.count() > channel->limits.timeout_s) end_with(Status::timeout, timeout_reason(channel->limits));
  channel->stage_began = Channel::Clock::now();
  return {wall.count(), cpu};
}

class Job {
 public:
  Job(const Grid& grid, const SolverChoice& choice) : grid_(grid), choice_(choice) {}

  // Google Benchmark chooses how many iterations to run. Each has a fresh solver, and asks each query once.
  void time() {
    const auto iterate = [&](benchmark::State& state) {
      wake_threads();
      bool first = true;
      for ([[maybe_unused]] auto iteration : state) time_once(std::exchange(first, false));
    };
    benchmark::RegisterBenchmark("case", iterate)
        ->UseRealTime()
        ->MeasureProcessCPUTime()
        ->MinTime(least_timed_s);
    struct Silent : benchmark::BenchmarkReporter {
      bool ReportContext(const Context&) override { return true; }
      void ReportRuns(const std::vector<Run>&) override {}
    } reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
  }

  void run_cold(const ThreadStacks& stacks) {
    const MemoryMeter meter(stacks);
    const auto enforce_limit = [&] {
      const std::int64_t limit = channel->limits.memory_bytes;
      if (limit == 0) return;
      const MemoryPeaks peaks = meter.peaks();
      if (peaks.heap.value_or(0) + peaks.stack > limit) end_with(Status::out_of_memory, memory_reason(limit));
      channel->peaks = peaks;
    };
    std::unique_ptr<Solver> solver;
    prepare(solver);
    enforce_limit();
    std::int64_t stage = 0;
    for (QuerySlot& slot : channel->slots()) {
      Probe probe;
      Path path;
      run_stage(stage++, [&] { path = solver->search(slot.query, probe); });
      enforce_limit();
      check(slot, path);
      slot.tally = {.answer = slot.tally.answer,
                    .iterations = 1,
                    .path_bytes = static_cast<std::int64_t>(path.capacity() * sizeof(Point)),
                    .expanded = probe.expanded,
                    .work = probe.work,
                    .span = probe.span};
    }
    channel->peaks = meter.peaks();
  }

  void time_once(bool begins_run) {
    std::unique_ptr<Solver> solver;
    const Elapsed preparation = prepare(solver);
    std::int64_t stage = 0;
    for (QuerySlot& slot : channel->slots()) {
      Path path;
      const Elapsed search = run_stage(stage++, [&] { path = solver->search(slot.query); });
      check(slot, path);
      Tally& tally = slot.tally;
      if (begins_run) tally = {.answer = tally.answer};
      tally.prepare_s += preparation.wall_s;
      tally.search_s += search.wall_s;
      tally.cpu_s += preparation.cpu_s + search.cpu_s;
      ++tally.iterations;
    }
  }

 private:
  Elapsed prepare(std::unique_ptr<Solver>& solver) const {
    return run_stage(Channel::preparing,
                     [&] { solver = choice_.prepare(grid_, channel->moves, channel->limits.stack_bytes); });
  }

  // Every iteration's path is checked, and the worst answer is the one that counts.
  void check(QuerySlot& slot, const Path& path) const {
    const auto [answer, fault] = check_path(grid_, channel->moves, slot.query, path);
    Answer& worst = slot.tally.answer;
    if (!fault.empty()) slot.fault.set(fault);
    if (slot.tally.iterations == 0 || !answer || (worst && *worst < *answer)) worst = answer;
  }

  const Grid& grid_;
  const SolverChoice& choice_;
};

void open_channel() {
  struct stat file{};
  void* memory = MAP_FAILED;
  if (fstat(channel_descriptor, &file) == 0)
    memory = mmap(nullptr, file.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, channel_descriptor, 0);
  if (memory == MAP_FAILED) fail("{} is for the harness's own use", worker_flag);
  channel = static_cast<Channel*>(memory);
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

}  // namespace

void run_worker(std::string_view solver, const std::vector<SolverInfo>& catalog) {
  open_channel();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != channel->harness_process) _exit(1);
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);

  const Grid grid = receive_grid();
  const SolverChoice choice(solver, catalog);
  if (channel->pass == Pass::cold) MemoryMeter::prepare_process();
  const auto on_overflow = [] { end_with(Status::stack_overflow, "passed the stack limit"); };
  run_on_solver_thread(channel->threads, channel->limits.stack_bytes, on_overflow,
                       [&](const ThreadStacks& stacks) {
                         channel->baseline_bytes = anonymous_bytes(getpid());
                         Job job(grid, choice);
                         if (channel->pass == Pass::timed) job.time();
                         if (channel->pass == Pass::cold) job.run_cold(stacks);
                         if (channel->pass == Pass::check) job.time_once(true);
                         std::fflush(nullptr);
                         end_with(Status::ok, "");
                       });
  _exit(1);
}

}  // namespace mazebench
