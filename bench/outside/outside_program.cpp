#include "mazebench/bench/outside/outside_program.hpp"

#include <fcntl.h>

#include <csignal>

#include "mazebench/bench/measure/worker.hpp"
#include "mazebench/bench/outside/outside_solver.hpp"
#include "mazebench/bench/system/process_tree.hpp"
#include "mazebench/common/scratch_folder.hpp"

namespace mazebench::bench {
namespace {

class ProgramOversight final : public Oversight {
 public:
  ProgramOversight(Channel& channel, CodeFiles& code) : channel_(channel), code_(code) {
    channel.index.set((map_folder_.path() / "grid.map").native());
  }

  double grace_s() const override { return 1; }
  std::int64_t children_bytes(int worker) const override { return descendants_data_bytes(worker); }
  bool is_stopped(int worker) const override { return has_stopped_descendant(worker); }

  void look_at(int worker) override {
    if (channel_.pass == Pass::memory) return add_running_code(worker, code_);
    if (const auto now = WaitReading::of(worker); now.waiting_s >= wait_.waiting_s) wait_ = now;
  }

  // The worker ends a program that has timed out, and with it goes the count of its waiting.
  void worker_ended() override {
    if (channel_.status == Status::timeout) channel_.last_wait = wait_;
  }

 private:
  Channel& channel_;
  CodeFiles& code_;
  WaitReading wait_{};
  ScratchFolder map_folder_;
  NewDescendants strays_;  // a program's own children may have left the worker's process group
};

// Global, for the signal handler.
Channel* channel = nullptr;

void hear_of_program(int, siginfo_t* info, void*) {
  if (info->si_code == CLD_STOPPED || info->si_code == CLD_CONTINUED) channel->was_stopped = true;
  if (info->si_code == CLD_KILLED || info->si_code == CLD_DUMPED)
    channel->program_killed_by = info->si_status;
  // A script that starts the real program passes its death on as 128 + n, or in Python as 256 - n.
  if (const int status = info->si_status; info->si_code == CLD_EXITED && status > 128)
    channel->program_killed_by = std::min(status - 128, 256 - status);
}

}  // namespace

std::unique_ptr<Oversight> OutsideProgram::oversee(Channel& shared) {
  return std::make_unique<ProgramOversight>(shared, code_);
}

void run_outside_worker(std::string_view program) {
  end_descendants_on(SIGHUP);
  channel = &begin_work(SIGHUP);
  for (const int descriptor : {grid_descriptor, channel_descriptor}) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  struct sigaction listener{};
  listener.sa_sigaction = hear_of_program;
  listener.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGCHLD, &listener, nullptr);
  const Command command = Command::parse(program);
  OutsideLauncher launcher(command, channel->limits, channel->index.get(), false);
  // The harness has held the case to its promises already.
  const std::vector catalog{declare_program(command.name, {.parallel = true})};
  work(SolverChoice(catalog[0].name, catalog), launcher);
}

}  // namespace mazebench::bench
