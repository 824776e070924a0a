#include "mazebench/bench/system/load.hpp"

#include <sched.h>
#include <unistd.h>

#include <cmath>
#include <fstream>
#include <utility>

#include "mazebench/bench/system/processor_time.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {

LoadWatch::Reading LoadWatch::read() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  double ticks = 0;
  std::ifstream file("/proc/stat");
  // Each processor has a line "cpuN USER NICE SYSTEM ...".
  for (std::string line; std::getline(file, line) && line.starts_with("cpu");) {
    const std::vector<std::string_view> words = split_words(line);
    const std::optional<int> number = to_integer<int>(words[0].substr(3));
    if (!number || !CPU_ISSET(*number, &allowed) || words.size() < 4) continue;
    for (const std::string_view word : std::span(words).subspan(1, 3)) ticks += to_real(word).value_or(0);
  }
  return {std::chrono::steady_clock::now(),
          ticks / static_cast<double>(sysconf(_SC_CLK_TCK)) - process_tree_seconds()};
}

std::optional<double> LoadWatch::recent() {
  if (std::chrono::steady_clock::now() - last_.at < std::chrono::milliseconds(500)) return load_;
  const Reading before = std::exchange(last_, read());
  const double load =
      (last_.others_s - before.others_s) / std::chrono::duration<double>(last_.at - before.at).count();
  return load_ = std::round(100 * std::max(0.0, load)) / 100;
}

}  // namespace mazebench::bench
