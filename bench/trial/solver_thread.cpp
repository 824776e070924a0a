#include "mazebench/bench/trial/solver_thread.hpp"

#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_scheduler_observer.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <memory>
#include <mutex>
#include <thread>

#include "mazebench/algorithms/support/mapped_stack.hpp"
#include "mazebench/bench/trial/pinning.hpp"
#include "mazebench/common/memory_budget.hpp"

namespace mazebench::bench {
namespace {

void (*overflow_handler)() = nullptr;
struct sigaction earlier_handler;
thread_local const char* stack_bottom = nullptr;

void on_fault(int, siginfo_t* info, void*) {
  const auto below =
      reinterpret_cast<std::uintptr_t>(stack_bottom) - reinterpret_cast<std::uintptr_t>(info->si_addr);
  if (info->si_code > 0 && stack_bottom != nullptr && below <= MappedStack::guard_bytes) overflow_handler();
  // Any other fault happens again when this returns, and is then fatal.
  sigaction(SIGSEGV, &earlier_handler, nullptr);
  if (info->si_code <= 0) raise(SIGSEGV);
}

// Gives the calling thread a stack for the signal handler, and returns its ordinary stack.
std::span<char> watch_this_thread() {
  // As a thread-local array, it would be cleared at the start of every thread, a solver's own too.
  constexpr std::size_t signal_stack_bytes = 64 << 10;
  thread_local const auto signal_stack = std::make_unique_for_overwrite<char[]>(signal_stack_bytes);
  stack_t current{};
  sigaltstack(nullptr, &current);
  const stack_t wanted{.ss_sp = signal_stack.get(), .ss_flags = 0, .ss_size = signal_stack_bytes};
  if ((current.ss_flags & SS_DISABLE) != 0) sigaltstack(&wanted, nullptr);

  pthread_attr_t attributes;
  void* bottom = nullptr;
  std::size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  stack_bottom = static_cast<char*>(bottom);
  return {static_cast<char*>(bottom), size};
}

class HelperWatcher : public tbb::task_scheduler_observer {
 public:
  explicit HelperWatcher(tbb::task_arena& arena) : task_scheduler_observer(arena) { observe(true); }
  ~HelperWatcher() override { observe(false); }

  void on_scheduler_entry(bool) override {
    if (stack_bottom != nullptr) return;
    const std::lock_guard lock(mutex_);
    stacks_.push_back(watch_this_thread());
  }

  std::vector<std::span<char>> stacks() {
    const std::lock_guard lock(mutex_);
    return stacks_;
  }

 private:
  std::mutex mutex_;
  std::vector<std::span<char>> stacks_;
};

// OpenMP keeps its thread count for each calling thread. The program may not have it at all.
void set_openmp_threads(int threads) {
  if (void* set = dlsym(RTLD_DEFAULT, "omp_set_num_threads")) reinterpret_cast<void (*)(int)>(set)(threads);
}

// The system often starts a new thread on its parent's processor, and takes milliseconds to move it. Each
// thread that finds its processor taken moves to a free one. None stays bound.
class Spreader {
 public:
  void place_this_thread() {
    const std::lock_guard lock(mutex_);
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t free;
    CPU_AND(&free, &allowed, &taken_);
    CPU_XOR(&free, &allowed, &free);
    if (CPU_ISSET(sched_getcpu(), &taken_) && CPU_COUNT(&free) > 0) {
      sched_setaffinity(0, sizeof free, &free);
      sched_setaffinity(0, sizeof allowed, &allowed);
    }
    CPU_SET(sched_getcpu(), &taken_);
  }

 private:
  std::mutex mutex_;
  cpu_set_t taken_{};
};

void run_on_thread(const MappedStack& stack, std::function<void()> body) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack.bottom(), stack.size());
  const auto enter = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, enter, &body);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start the solver's thread");
  pthread_join(thread, nullptr);
}

}  // namespace

StackSizes::StackSizes(std::size_t stack_limit, int threads) : caller(MappedStack::fitting(stack_limit)) {
  const std::size_t usual = std::min<std::size_t>(stack_limit, 256 << 20);
  const std::size_t for_all_helpers = reservable_bytes() / 8;
  helper = std::min(usual,
                    std::max<std::size_t>(256 << 10, for_all_helpers / std::max(1, threads - 1) >> 16 << 16));
  const std::optional<ReservationLimit> limit = reservation_limit();
  if (limit && (caller < stack_limit || (threads > 1 && helper < usual))) lowered_by = limit->name;
}

// Holding each task until all have begun needs a thread for each.
void wake_threads() {
  const int threads = tbb::this_task_arena::max_concurrency();
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::milliseconds(1000 + 10 * threads);
  std::atomic<int> begun = 0;
  Spreader spreader;
  const auto hold = [&](int) {
    if (threads > 1) spreader.place_this_thread();
    for (++begun; begun < threads && std::chrono::steady_clock::now() < give_up;) std::this_thread::yield();
  };
  tbb::parallel_for(0, threads, hold, tbb::simple_partitioner());
}

void run_on_solver_thread(int threads, std::size_t stack_limit, void (*on_overflow)(),
                          const std::function<void(const ThreadStacks&)>& action,
                          const std::vector<int>& processors) {
  // For the harness's own frames, and for thread-local data, which lives at the top of a stack.
  constexpr std::size_t headroom = 128 << 10;
  overflow_handler = on_overflow;
  struct sigaction handler{};
  handler.sa_sigaction = on_fault;
  handler.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &handler, &earlier_handler);

  const StackSizes sizes(stack_limit, threads);
#ifdef M_ARENA_MAX
  // The allocator reserves 64 MiB for each thread's arena, which would leave no room for the next one's
  // stack.
  if (const auto limit = reservation_limit())
    mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<std::uint64_t>(limit->bytes >> 29, 1, 1024)));
#endif
  // More threads than cores need the global limit and the arena together.
  const tbb::global_control thread_limit(tbb::global_control::max_allowed_parallelism, threads);
  const tbb::global_control helper_stacks(tbb::global_control::thread_stack_size, sizes.helper + headroom);
  std::exception_ptr error;
  run_on_thread(MappedStack(stack_limit + headroom), [&] {
    try {
      const std::span<char> own = watch_this_thread();
      set_openmp_threads(threads);
      tbb::task_arena arena(threads);
      HelperWatcher watcher(arena);
      const Pinning pinning(arena, processors);
      arena.execute([&] {
        wake_threads();
        action({own, watcher.stacks()});
      });
    } catch (...) {
      error = std::current_exception();
    }
  });
  sigaction(SIGSEGV, &earlier_handler, nullptr);
  if (error) std::rethrow_exception(error);
}

}  // namespace mazebench::bench
