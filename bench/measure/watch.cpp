#include "mazebench/bench/measure/watch.hpp"

#include <sys/wait.h>

#include "mazebench/bench/measure/surroundings.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/process_memory.hpp"
#include "mazebench/bench/system/process_tree.hpp"
#include "mazebench/common/memory_budget.hpp"

namespace mazebench::bench {
namespace {

using Cause = Ending::Cause;

// The line that sums it up. A sanitizer may let the program go on, and end as if all were well.
std::optional<std::string> sanitizer_report(const ChildProcess& worker) {
  for (const std::string_view line : split(worker.output_tail(), '\n')) {
    if ((line.starts_with("SUMMARY: ") && line.find("Sanitizer: ") != line.npos) ||
        line.find(": runtime error: ") != line.npos)
      return fmt::format("a sanitizer reports {}", in_quotes(line, 400));
  }
  return std::nullopt;
}

Verdict explain_exit(const Channel& channel, const ChildProcess& worker, int wait_status) {
  if (const auto report = sanitizer_report(worker)) return {Status::crashed, *report};
  if (channel.ended) return {channel.status, channel.reason.get()};
  const std::string printed = worker.output_bytes() == 0 ? "" : " after printing " + last_line(worker);
  if (WIFEXITED(wait_status))
    return {Status::crashed, fmt::format("called exit({}){}", WEXITSTATUS(wait_status), printed)};
  return {Status::crashed, death_by(WTERMSIG(wait_status)) + printed};
}

std::optional<Verdict> broken_limit(Channel& channel, const ChildProcess& worker,
                                    const Oversight& oversight) {
  constexpr double start_up_s = 120;
  const Stage stage = channel.stage;
  const bool started = stage != Stage::starting;
  const std::chrono::duration<double> elapsed = Channel::Clock::now() - channel.stage_began.load();
  if (elapsed.count() > (started ? channel.limits.seconds_for(stage) + oversight.grace_s() : start_up_s))
    return Verdict{Status::timeout, timeout_reason(channel.limits, stage)};
  if (!started) return std::nullopt;

  // Looking into a child takes its memory's lock, so only the memory pass does. A glance does for the others.
  std::int64_t children = 0;
  if (channel.pass == Pass::memory) {
    children = oversight.children_bytes(worker.id());
    // A program that is being launched may still be a copy of the worker.
    if (stage != Stage::launch) channel.children_bytes = std::max(channel.children_bytes.load(), children);
  } else {
    for (const int child : descendants_of(worker.id()))
      children = std::max(children, resident_bytes(child) - resident_bytes(worker.id()));
  }
  // The memory pass applies the limit exactly. This only stops a runaway before it harms the machine.
  const std::int64_t used = resident_bytes(worker.id()) - channel.baseline_bytes + children;
  const std::int64_t limit = channel.limits.memory_bytes;
  if (limit > 0 && used > limit + limit / 4 + (32 << 20))
    return Verdict{Status::out_of_memory, memory_reason(limit)};
  if (static const auto at_first = static_cast<double>(available_memory());
      static_cast<double>(used) > 0.9 * at_first) {
    return Verdict{Status::out_of_memory, "needed more than the free memory of " + format_bytes(at_first)};
  }
  return std::nullopt;
}

Ending ending_of_exit(const Channel& channel, const ChildProcess& worker, int wait_status) {
  Verdict verdict = explain_exit(channel, worker, wait_status);
  const int signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : channel.program_killed_by.load();
  if (verdict.status != Status::crashed || !is_kill_signal(signal)) return {verdict};
  if (signal == SIGKILL && has_killed_for_memory())
    verdict = {Status::out_of_memory, "the kernel killed it for lack of memory"};
  return {verdict, Cause::killed};
}

// Threads that outnumber the cores wait for each other.
bool was_under_load(const Channel& channel) {
  if (!channel.first_wait || !channel.last_wait || channel.threads > channel.cores ||
      channel.extra.beyond_threads_s > 0)
    return false;
  const std::chrono::duration<double> wall = channel.last_wait->at - channel.first_wait->at;
  constexpr double noise_s = 0.001;
  return channel.last_wait->waiting_s - channel.first_wait->waiting_s >
         noise_s + 0.2 * channel.threads * wall.count();
}

Ending wait_for_end(Channel& channel, ChildProcess& worker, Oversight& oversight, const RunContext& context) {
  const bool counts_memory = channel.pass == Pass::memory;
  PauseWatch pauses;
  constexpr std::chrono::seconds chore_interval(1);
  auto next_chore = Channel::Clock::now() + chore_interval;
  while (true) {
    const std::optional<int> wait_status = worker.wait_for(counts_memory ? 2 : 20);
    const std::optional<Verdict> failure =
        wait_status ? std::nullopt : broken_limit(channel, worker, oversight);
    context.stop.throw_if_requested();
    // Looking into a large process can itself take a while.
    if (pauses.has_paused(counts_memory ? 2 : 0.3)) return {{}, Cause::paused};
    if (channel.was_stopped || worker.was_stopped() || (!wait_status && oversight.is_stopped(worker.id())))
      return {{}, Cause::paused};
    if (wait_status) {
      oversight.worker_ended();
      return ending_of_exit(channel, worker, *wait_status);
    }
    if (failure) {
      channel.last_wait = WaitReading::of(worker.id());
      return {*failure};
    }
    oversight.look_at(worker.id());
    show_activity();
    if (Channel::Clock::now() > next_chore) {
      context.chore();
      next_chore = Channel::Clock::now() + chore_interval;
    }
  }
}

}  // namespace

Ending watch(Channel& channel, ChildProcess& worker, Oversight& oversight, const RunContext& context) {
  const std::uint64_t throttled_before = throttlings();
  Ending ending = wait_for_end(channel, worker, oversight, context);
  worker.kill();
  if (channel.first_wait) ending.hindrance = {was_under_load(channel), throttlings() > throttled_before};
  return ending;
}

std::string last_line(const ChildProcess& worker) {
  const std::string_view text = trim(worker.output_tail());
  return in_quotes(text.substr(text.find_last_of('\n') + 1));
}

}  // namespace mazebench::bench
