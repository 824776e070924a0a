#include "mazebench/bench/measure/disturber.hpp"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "mazebench/bench/system/process_tree.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::bench {
namespace {

// Mostly short, and now and then long enough for the others to get far ahead.
void pause_briefly(int) {
  const int saved = errno;
  const std::uint64_t chance = Random::mix(std::chrono::steady_clock::now().time_since_epoch().count());
  const timespec pause{0, 1000L << chance % 10};
  nanosleep(&pause, nullptr);
  errno = saved;
}

}  // namespace

void disturb_threads_from_now_on() {
  // Nothing else uses this signal.
  std::signal(SIGURG, pause_briefly);
  std::thread([] {
    for (Random random(getpid());; std::this_thread::sleep_for(std::chrono::microseconds(50))) {
      const std::vector<int> threads = threads_of(getpid());
      const int chosen = threads[random.below(threads.size())];
      if (chosen != getpid() && chosen != gettid()) tgkill(getpid(), chosen, SIGURG);
    }
  }).detach();
}

}  // namespace mazebench::bench
