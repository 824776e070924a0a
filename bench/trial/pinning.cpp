#include "mazebench/bench/trial/pinning.hpp"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

namespace mazebench::bench {
namespace {

cpu_set_t case_processors;

void widen_new_threads_and_processes() {
  pthread_attr_t attributes;
  pthread_getattr_default_np(&attributes);
  pthread_attr_setaffinity_np(&attributes, sizeof case_processors, &case_processors);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
  pthread_atfork(nullptr, nullptr, [] { sched_setaffinity(0, sizeof case_processors, &case_processors); });
}

}  // namespace

Pinning::Pinning(tbb::task_arena& arena, std::vector<int> processors)
    : task_scheduler_observer(arena), processors_(std::move(processors)) {
  if (processors_.empty()) return;
  for (const int processor : processors_) CPU_SET(processor, &case_processors);
  widen_new_threads_and_processes();
  observe(true);
}

// A thread may have another place each time that it enters.
void Pinning::on_scheduler_entry(bool) {
  thread_local int bound_to = -1;
  const int processor = processors_[tbb::this_task_arena::current_thread_index() % processors_.size()];
  if (std::exchange(bound_to, processor) == processor) return;
  cpu_set_t one{};
  CPU_SET(processor, &one);
  if (sched_setaffinity(0, sizeof one, &one) == 0) return;
  // Going on would give a time that is said to be pinned, and is not.
  std::perror("cannot pin a thread");
  _exit(1);
}

}  // namespace mazebench::bench
