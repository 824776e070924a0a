// What the harness and a worker share. It is memory, not a stream, so it is whole however the worker ends.
#pragma once

#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <climits>
#include <variant>

#include "mazebench/algorithms/counters.hpp"
#include "mazebench/bench/measure/limits.hpp"
#include "mazebench/bench/measure/memory_meter.hpp"
#include "mazebench/bench/measure/processor_watch.hpp"
#include "mazebench/bench/system/perf_events.hpp"
#include "mazebench/bench/system/processor_time.hpp"
#include "mazebench/bench/trial/trial.hpp"

namespace mazebench::bench {

inline constexpr std::string_view worker_flag = "--worker";  // and then a spec
inline constexpr int grid_descriptor = 3;
inline constexpr int channel_descriptor = 4;

template <std::size_t Size>
class FixedText {
 public:
  void set(std::string_view text) { length_ = text.copy(bytes_.data(), Size); }
  std::string_view view() const { return {bytes_.data(), std::min(length_, Size)}; }
  std::string get() const { return std::string(view()); }

 private:
  std::array<char, Size> bytes_{};
  std::size_t length_ = 0;
};

enum class Pass : std::uint8_t {
  cold,    // timed once
  warm,    // run once, and then timed for as many runs as fill a least time
  memory,  // run once, for memory and work counts
  check,   // run once, and no further than the first failure
  stress,  // the same, with its threads held up at random
  build,   // no search: the index is built, for its time and memory at once
};

struct Elapsed {
  double wall_s = 0;
  double cpu_s = 0;

  void operator+=(Elapsed more) { *this = {wall_s + more.wall_s, cpu_s + more.cpu_s}; }
};

// Of one query, summed over the iterations.
struct Times {
  Elapsed search{};
  double pipe_s = 0;
};

// What the memory pass counts of one query.
struct Counts {
  std::int64_t path_bytes = 0;
  std::uint64_t expanded = 0;
  std::uint64_t work = 0;
  std::uint64_t span = 0;

  friend bool operator==(const Counts&, const Counts&) = default;
};

using QueryFigures = std::variant<Times, Counts>;

// What a worker's queries share. The times are sums over the iterations.
struct SharedFigures {
  std::int64_t iterations = 0;
  Elapsed preparation{};
  std::optional<double> teardown_s{};
  std::uint64_t prepare_work = 0;
  std::uint64_t prepare_span = 0;
};

struct WaitReading {
  static WaitReading of(int worker) { return {waiting_seconds(worker), std::chrono::steady_clock::now()}; }

  double waiting_s;
  std::chrono::steady_clock::time_point at;
};

struct QuerySlot {
  Query query;
  bool answered = false;
  bool has_fault = false;
  Answer answer{};
  QueryFigures figures{};
};

using FaultText = FixedText<200>;

// The query slots follow it. After them is room for each query's fault and named values, which takes memory
// only where it is used. A worker writes there through the descriptor, so that it is not taken for its
// solver's.
struct Channel {
  // Raise it with any change to what is shared.
  static constexpr std::uint32_t this_version = 11;
  static constexpr std::size_t most_columns = Counters::most + PerfEvents::most + 3;
  using Clock = std::chrono::steady_clock;

  // From the harness.
  std::uint32_t version = this_version;  // first, in every version
  int harness_process = 0;
  FixedText<16> terrain_hash{};
  Pass pass = Pass::cold;
  int threads = 1;
  int cores = 1;
  Limits limits{};
  FixedText<PATH_MAX> index{};  // for an outside program, the file for its map
  // Thread i is pinned to processors[i % processor_count], unless there are none.
  std::size_t processor_count = 0;
  std::array<std::uint16_t, CPU_SETSIZE> processors{};
  FixedText<1024> perf_events{};  // parted by commas
  std::size_t query_count = 0;
  std::atomic<std::int64_t> children_bytes = 0;  // the most that the worker's descendants were seen to hold

  // From the worker.
  std::atomic<Stage> stage = Stage::starting;
  std::size_t turn = 0;  // of the query that is being searched
  std::atomic<Clock::time_point> stage_began = Clock::now();
  std::atomic<std::int64_t> baseline_bytes = 0;
  bool ended = false;  // by its own choice
  Status status = Status::ok;
  FixedText<600> reason{};
  SharedFigures shared{};
  std::optional<MemoryPeaks> peaks{};
  ExtraProcessorTime extra{};
  double yardstick_s = 0;
  // Of the worker, or of its outside program.
  std::atomic<bool> was_stopped = false;
  std::atomic<int> program_killed_by = 0;
  // From the start of the timed stages, and to their end.
  std::optional<WaitReading> first_wait{};
  std::optional<WaitReading> last_wait{};
  // Of the named values, such as count.NAME. They are sums over the iterations.
  std::array<FixedText<64>, most_columns> column_names{};
  std::size_t column_count = 0;

  // For the worker. It is safe in a signal handler, unless the status is a time-out.
  [[noreturn]] void end_worker(Status result, std::string_view why) {
    if (result == Status::timeout) last_wait = WaitReading::of(getpid());
    status = result;
    reason.set(why);
    ended = true;
    _exit(0);
  }

  std::span<QuerySlot> slots() { return {reinterpret_cast<QuerySlot*>(this + 1), query_count}; }

  // In bytes from the channel's start.
  std::size_t place_of_fault(std::size_t query) const {
    return sizeof(Channel) + query_count * sizeof(QuerySlot) + query * sizeof(FaultText);
  }
  // After a column's values for the queries comes that for the preparation.
  std::size_t place_of_value(std::size_t column, std::size_t query) const {
    return place_of_fault(query_count) + (column * (query_count + 1) + query) * sizeof(double);
  }
  template <class T>
  const T* at(std::size_t place) const {
    return reinterpret_cast<const T*>(reinterpret_cast<const char*>(this) + place);
  }
};

}  // namespace mazebench::bench
