#include "mazebench/bench/system/processor_time.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <ctime>

#include "mazebench/bench/system/proc_files.hpp"
#include "mazebench/bench/system/process_tree.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

double seconds_on(clockid_t clock) {
  timespec time{};
  if (clock_gettime(clock, &time) != 0) return -1;
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// With the children that it has waited for.
double other_process_seconds(int process) {
  clockid_t clock{};
  if (clock_getcpuclockid(process, &clock) != 0) return 0;
  constexpr std::size_t childrens_user_ticks = 13;
  constexpr std::size_t childrens_system_ticks = 14;
  const std::vector<std::string> fields = stat_fields(process);
  const auto ticks = [&](std::size_t field) {
    return field < fields.size() ? to_real(fields[field]).value_or(0) : 0;
  };
  return std::max(0.0, seconds_on(clock)) + (ticks(childrens_user_ticks) + ticks(childrens_system_ticks)) /
                                                static_cast<double>(sysconf(_SC_CLK_TCK));
}

}  // namespace

double thread_seconds(int thread) {
  // The number that pthread_getcpuclockid would give, for a thread of which we have no handle.
  constexpr unsigned scheduler_clock_of_a_thread = 6;
  return seconds_on(
      static_cast<clockid_t>(~static_cast<unsigned>(thread) << 3 | scheduler_clock_of_a_thread));
}

double calling_thread_seconds() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }

double process_tree_seconds() {
  double seconds = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
  rusage ended{};
  getrusage(RUSAGE_CHILDREN, &ended);
  for (const timeval time : {ended.ru_utime, ended.ru_stime})
    seconds += static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  return has_children() ? seconds + descendants_seconds() : seconds;
}

double descendants_seconds() {
  double seconds = 0;
  for (const int process : descendants_of(getpid())) seconds += other_process_seconds(process);
  return seconds;
}

double waiting_seconds(int process) {
  std::int64_t nanoseconds = 0;
  for (const int member : tree_of(process)) {
    for (const int thread : threads_of(member)) {
      // The times of running and of waiting, and the number of turns.
      int place = 0;
      for_each_number_in(ProcPath("/proc/{}/task/{}/schedstat", member, thread),
                         [&](std::int64_t number) { nanoseconds += place++ == 1 ? number : 0; });
    }
  }
  return 1e-9 * static_cast<double>(nanoseconds);
}

double seconds_since_boot() { return seconds_on(CLOCK_BOOTTIME); }

}  // namespace mazebench::bench
