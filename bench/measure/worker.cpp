#include "mazebench/bench/measure/worker.hpp"

#include <hwy/highway.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "mazebench/bench/measure/passes.hpp"
#include "mazebench/bench/measure/shared_problem.hpp"
#include "mazebench/bench/measure/surroundings.hpp"
#include "mazebench/bench/measure/thread_hook.hpp"
#include "mazebench/bench/system/process_tree.hpp"
#include "mazebench/bench/system/program_image.hpp"

// Early Highway measures the clock for 4 ms whenever it is loaded, which would be most of a worker's start.
// Only its own benchmarking tool uses the result, and this definition takes the place of the library's.
#if HWY_MAJOR == 1 && HWY_MINOR == 0
namespace hwy::platform {
[[gnu::weak]] std::uint64_t TimerResolution() { return 1; }
}  // namespace hwy::platform
#endif

namespace mazebench::bench {
namespace {

// Global, for the signal handlers.
Channel* channel = nullptr;

Channel* map_channel(std::size_t bytes) {
  void* memory =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, channel_descriptor, 0);
  if (memory == MAP_FAILED) fail("{} is for the harness's own use", worker_flag);
  return static_cast<Channel*>(memory);
}

void open_channel() {
  channel = map_channel(sizeof(Channel));
  if (channel->version != Channel::this_version)
    fail("the harness speaks version {} to its workers, and this one version {}", channel->version,
         Channel::this_version);
  channel = map_channel(channel->place_of_fault(0));
}

// What any process pays once would otherwise be most of a small case's time. None of it runs a solver's code.
void warm_process() {
  fault_in_program();
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

}  // namespace

Channel& begin_work(int signal) {
  open_channel();
  prctl(PR_SET_PDEATHSIG, signal);
  if (getppid() != channel->harness_process) _exit(1);
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::signal(SIGCONT, [](int) { channel->was_stopped = true; });
  offer_to_memory_killer();
  adopt_orphans();
  warm_process();
  return *channel;
}

void work(const SolverChoice& choice, Guest& guest) {
  std::vector<Query> queries;
  queries.reserve(channel->query_count);
  for (const QuerySlot& slot : channel->slots()) queries.push_back(slot.query);
  Grid grid;
  const GridProblem problem = receive_problem(grid_descriptor, grid);
  Trial trial{problem, choice,
              queries, static_cast<std::size_t>(channel->limits.stack_bytes),
              {},      channel->index.get()};
  trial.launch = guest.launch();
  if (channel->pass == Pass::memory || channel->pass == Pass::build) MemoryMeter::prepare_process();
  const auto on_overflow = [] { channel->end_worker(Status::stack_overflow, "passed the stack limit"); };
  const std::vector<int> processors(channel->processors.begin(),
                                    channel->processors.begin() + channel->processor_count);
  const std::vector<std::string_view> event_names = split_words(channel->perf_events.view(), ",");
  PerfEvents events({event_names.begin(), event_names.end()});
  run_on_solver_thread(
      channel->threads, trial.stack_limit, on_overflow,
      [&](const ThreadStacks& stacks) {
        place_new_threads(processors);
        do_pass(*channel, trial, stacks, guest, events);
      },
      processors);
  _exit(1);
}

void run_worker(std::string_view solver, const std::vector<SolverInfo>& catalog) {
  begin_work(SIGKILL);
  Guest guest;
  work(SolverChoice(solver, catalog), guest);
}

}  // namespace mazebench::bench
