#include "mazebench/bench/measure/yardstick.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "mazebench/bench/system/processor_time.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

void side_by_side(int threads, const auto& action) {
  std::vector<std::thread> helpers;
  for (int i = 1; i < threads; ++i) helpers.emplace_back(action);
  action();
  for (std::thread& helper : helpers) helper.join();
}

constexpr int side = 112;

struct Memory {
  std::array<int, side * side + 1> queue;
  std::array<std::uint8_t, side * side> is_free;
};

// A breadth-first search among scattered walls.
template <bool Branches>
void search(Memory& memory, Random& random) {
  auto& [queue, is_free] = memory;
  for (int y = 1; y < side - 1; ++y) {
    for (int x = 1; x < side - 1; ++x) is_free[y * side + x] = int{y == side / 2} | int{random.below(4) != 0};
  }
  queue[0] = side * side / 2 + 1;
  for (int head = 0, tail = 1; head < tail; ++head) {
    for (const int step : {-side, 1, side, -1}) {
      const int next = queue[head] + step;
      if (Branches && is_free[next] == 0) continue;
      queue[tail] = next;
      tail += std::exchange(is_free[next], 0);
    }
  }
}

// What solvers spend their time on: page faults, branches that cannot be predicted, and code without
// branches.
double seconds_of_one_round(Random& random) {
  const Clock::time_point began = Clock::now();
  void* const pages =
      mmap(nullptr, sizeof(Memory), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  search<true>(*static_cast<Memory*>(pages), random);
  search<false>(*static_cast<Memory*>(pages), random);
  munmap(pages, sizeof(Memory));
  return Seconds(Clock::now() - began).count();
}

constexpr std::chrono::milliseconds control_time(10);

// It spins until `begin` too, so that it is on a processor by then.
double rounds_of_control_loop(Clock::time_point begin) {
  double rounds = 0;
  // Independent chains fill a core, so that two hardware threads of one core do not look like two cores.
  std::array<std::uint64_t, 8> chains{1, 2, 3, 4, 5, 6, 7, 8};
  for (auto now = begin; (now = Clock::now()) < begin + control_time; rounds += now >= begin ? 1 : 0) {
    for (int i = 0; i < 2048; ++i) chains[i % 8] = Random::mix(chains[i % 8]);
    asm volatile("" : : "g"(chains.data()) : "memory");
  }
  return rounds;
}

}  // namespace

double yardstick_seconds(int threads, double case_seconds) {
  constexpr std::size_t least_rounds = 3;
  const auto end = Clock::now() + Seconds(std::min(0.05, case_seconds / 20));
  std::atomic<double> sum = 0;
  side_by_side(threads, [&] {
    Random random(1);
    std::vector<double> rounds;
    while (rounds.size() < least_rounds || Clock::now() < end) rounds.push_back(seconds_of_one_round(random));
    std::sort(rounds.begin(), rounds.end());
    sum += rounds[rounds.size() / 2];
  });
  return sum / threads;
}

double control_speedup(int threads) {
  // One thread's pace is by its processor time. Else load would lower it, and pass for a gain.
  const double began_s = calling_thread_seconds();
  double alone = 0;
  while (alone == 0) alone = rounds_of_control_loop(Clock::now());
  alone *= Seconds(control_time).count() / (calling_thread_seconds() - began_s);
  const auto begin = Clock::now() + std::chrono::milliseconds(4);
  std::atomic<double> together = 0;
  side_by_side(threads, [&] { together += rounds_of_control_loop(begin); });
  return std::min<double>(threads, together / alone);
}

}  // namespace mazebench::bench
