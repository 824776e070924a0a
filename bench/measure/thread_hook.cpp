#include "mazebench/bench/measure/thread_hook.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>

namespace mazebench::bench {
namespace {

struct Seat {
  int processor;
  int threads;
};

std::vector<Seat> seats;
std::atomic<bool> is_placing = false;

}  // namespace

void place_new_threads(const std::vector<int>& processors) {
  for (const int processor : processors) seats.push_back({processor, seats.empty() ? 1 : 0});
  is_placing = !seats.empty();
}

#if MAZEBENCH_ALLOCATION_HOOKS
namespace {

std::mutex seats_mutex;

// It keeps its seat until it ends, so that the threads of a later search get the same processors.
class SeatedThread {
 public:
  SeatedThread(void* (*function)(void*), void* argument) : function_(function), argument_(argument) {
    const std::lock_guard lock(seats_mutex);
    seat_ =
        &*std::min_element(seats.begin(), seats.end(), [](Seat a, Seat b) { return a.threads < b.threads; });
    ++seat_->threads;
    CPU_SET(seat_->processor, &processor);
  }
  SeatedThread(const SeatedThread&) = delete;
  SeatedThread& operator=(const SeatedThread&) = delete;
  ~SeatedThread() {
    const std::lock_guard lock(seats_mutex);
    --seat_->threads;
  }

  static void* run(void* own) {
    const std::unique_ptr<SeatedThread> thread(static_cast<SeatedThread*>(own));
    sched_setaffinity(0, sizeof processor, &thread->processor);
    return thread->function_(thread->argument_);
  }

  cpu_set_t processor{};

 private:
  void* (*function_)(void*);
  void* argument_;
  Seat* seat_;
};

// As OpenMP's do. Attributes without a choice answer with every processor.
bool choose_processors(const pthread_attr_t* attributes) {
  cpu_set_t chosen;
  return attributes != nullptr && pthread_attr_getaffinity_np(attributes, sizeof chosen, &chosen) == 0 &&
         CPU_COUNT(&chosen) < CPU_SETSIZE;
}

}  // namespace

// A sanitizer that is linked into the program must hear of each thread.
extern "C"
    [[gnu::weak]] decltype(pthread_create) sanitized_pthread_create asm("__interceptor_pthread_create");

extern "C" int pthread_create(pthread_t* handle, const pthread_attr_t* attributes, void* (*function)(void*),
                              void* argument) noexcept {
  static auto* const create =
      sanitized_pthread_create != nullptr
          ? sanitized_pthread_create
          : reinterpret_cast<decltype(&::pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  if (!is_placing || choose_processors(attributes)) return create(handle, attributes, function, argument);
  auto* const thread = new (std::nothrow) SeatedThread(function, argument);
  if (thread == nullptr) return EAGAIN;
  // If it can begin there, it need not wait for its parent's processor first.
  pthread_attr_t placed;
  pthread_getattr_default_np(&placed);
  pthread_attr_setaffinity_np(&placed, sizeof thread->processor, &thread->processor);
  const int error = create(handle, attributes != nullptr ? attributes : &placed, SeatedThread::run, thread);
  pthread_attr_destroy(&placed);
  if (error != 0) delete thread;
  return error;
}
#endif

}  // namespace mazebench::bench
