#include "mazebench/bench/measure/processor_watch.hpp"

#include <unistd.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "mazebench/bench/system/process_tree.hpp"
#include "mazebench/bench/system/processor_time.hpp"
#include "mazebench/bench/system/program_image.hpp"

namespace mazebench::bench {
namespace {

// Nothing is known of an outside program's pool.
double idle_spin_seconds(int threads, bool is_outside) {
  constexpr double onetbb_s = 0.002;
  constexpr double gnu_openmp_s = 0.03;
  constexpr double llvm_openmp_s = 0.25;
  if (threads == 1) return 0;
  if (is_outside || !library_that_defines("kmp_get_blocktime").empty()) return llvm_openmp_s;
  return library_that_defines("omp_get_max_threads").empty() ? onetbb_s : gnu_openmp_s;
}

}  // namespace

ProcessorWatch::ProcessorWatch(int threads, bool counts_own_time)
    : threads_(threads),
      counts_own_time_(counts_own_time),
      harness_threads_(own_thread_count()),
      spin_s_(idle_spin_seconds(threads, !counts_own_time)) {
  lap();
}

ProcessorWatch::Interval ProcessorWatch::lap() {
  const Clock::time_point began = Clock::now();
  const auto bring_up_to_date = [&] {
    return std::count_if(other_threads_.begin(), other_threads_.end(),
                         [](int id) { return thread_seconds(id) >= 0; });
  };
  // The two threads left out are this one and the first, which only waits for it.
  if (bring_up_to_date() != own_thread_count() - 2) {
    other_threads_ = threads_of(getpid());
    std::erase_if(other_threads_, [](int id) { return id == getpid() || id == gettid(); });
    bring_up_to_date();
  }
  const double own_s = calling_thread_seconds();
  const double others_s = process_tree_seconds() - own_s;
  const Reading before = std::exchange(last_, {began, own_s, others_s});
  // From before the first reading to after the second, so no thread can have run for longer.
  return {std::chrono::duration<double>(Clock::now() - before.at).count(), own_s - before.own_s,
          others_s - before.others_s};
}

void ProcessorWatch::run_begins() {
  ++runs_;
  is_first_stage_ = true;
}

void ProcessorWatch::stage_begins() {
  const Interval gap = lap();
  if (std::exchange(is_first_stage_, false)) return;
  // The clock of another process can lag, and then catches up in a jump.
  static const double cores = std::thread::hardware_concurrency();
  const double others_s = std::min(gap.others_s, cores * gap.wall_s);
  cpu_between_stages_s_ += std::max(0.0, others_s - (threads_ - 1) * std::min(gap.wall_s, spin_s_));
}

double ProcessorWatch::stage_ended(double wall_s) {
  const Interval stage = lap();
  ++stages_;
  wall_in_stages_s_ += stage.wall_s;
  cpu_in_stages_s_ += (counts_own_time_ ? stage.own_s : 0) + stage.others_s;
  if (!counts_own_time_) return std::max(0.0, stage.others_s);
  // Reading the clocks takes a microsecond or two, which is not the solver's.
  return std::min(stage.own_s, wall_s) + std::max(0.0, stage.others_s) * wall_s / stage.wall_s;
}

void ProcessorWatch::watch_after_last_stage() {
  stage_begins();
  const auto has_company = [&] { return own_thread_count() > harness_threads_ || has_children(); };
  if (!has_company()) return;
  using Seconds = std::chrono::duration<double>;
  constexpr double settle_s = 0.001;
  constexpr double watch_s = 0.01;
  // Pools stop spinning, and threads that were joined finish leaving.
  const auto settled = Clock::now() + Seconds(spin_s_ + settle_s);
  do {
    std::this_thread::sleep_for(Seconds(settle_s));
  } while (lap().others_s > settle_s / 10 && Clock::now() < settled);
  if (!has_company()) return;
  // On a busy machine a pool's spinning has gaps and can come late, so for one only steady work counts.
  double others_s = 0;
  for (int looks_left = threads_ == 1 ? 1 : 3; looks_left > 0;) {
    if (threads_ == 1 || Clock::now() >= settled) --looks_left;
    std::this_thread::sleep_for(Seconds(watch_s));
    others_s = lap().others_s;
    if (threads_ > 1 && others_s <= watch_s / 2) return;
  }
  cpu_between_stages_s_ += others_s;
}

ExtraProcessorTime ProcessorWatch::extra() const {
  // A thread's start and end, and the error of each reading.
  // An outside program also has to get from its answer back to reading.
  const double noise_s = 200e-6 * runs_ + (counts_own_time_ ? 1e-6 : 100e-6) * stages_;
  const double allowed_s = threads_ * wall_in_stages_s_;
  const auto mean_if_above = [&](double seconds, double share) {
    return seconds > share * allowed_s + noise_s ? seconds / runs_ : 0;
  };
  return {mean_if_above(cpu_in_stages_s_ - allowed_s, 0.2), mean_if_above(cpu_between_stages_s_, 0.05)};
}

}  // namespace mazebench::bench
