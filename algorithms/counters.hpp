// The counters and phases behind a Probe. Each thread adds to a tally of its own, so threads never wait for
// each other. Nothing comes from the heap, which is being measured while they count.
#pragma once

#include <array>
#include <chrono>

#include "mazebench/algorithms/probe.hpp"

namespace mazebench {

class Counters {
 public:
  static constexpr std::size_t most = 64;
  static constexpr std::size_t longest_name = 40;
  static constexpr std::size_t no_phase = most;
  using Clock = std::chrono::steady_clock;

  enum class Kind : std::uint8_t { sum, greatest, seconds };

  struct Totals {
    std::array<double, most> values{};  // by place
    std::uint64_t busiest = 0;          // the most expansions of one thread
    int expanding_threads = 0;
  };

  // Hears of each stretch that a thread has spent in a phase, on that thread.
  using Tracer =
      std::function<void(std::string_view phase, Clock::time_point began, Clock::time_point ended)>;

  explicit Counters(Tracer tracer = {}) : tracer_(std::move(tracer)) {}
  Counters(const Counters&) = delete;
  Counters& operator=(const Counters&) = delete;
  ~Counters();

  static bool is_name(std::string_view text);

  // These are for any thread. They throw std::invalid_argument for a name or a value that no column can have,
  // or for one name too many.
  void add(Kind kind, std::string_view name, double value);
  void add_steps(std::uint64_t expansions, std::uint64_t steps);
  std::size_t place_of(Kind kind, std::string_view name);
  // Returns the place of the phase that the calling thread leaves.
  std::size_t change_phase(std::size_t place);

  std::size_t size() const { return size_.load(std::memory_order_acquire); }
  std::string_view name(std::size_t place) const { return {slots_[place].name.data(), slots_[place].length}; }
  Kind kind(std::size_t place) const { return slots_[place].kind; }

  // For the probe's owner, once the other threads are done. It adds their steps to the probe's, and starts
  // again from 0. The names stay.
  Totals take(Probe& probe);

 private:
  struct Tally;
  struct Slot {
    std::array<char, longest_name> name;
    std::uint8_t length;
    Kind kind;
  };

  static void leave(void* tally);
  Tally& own_tally();
  void join(Tally& tally);
  void gather(Tally& tally);
  std::size_t declare(Kind kind, std::string_view name);

  Tracer tracer_;
  std::array<Slot, most> slots_{};
  // A slot is written before the size that shows it, and never again.
  std::atomic<std::size_t> size_ = 0;
  // One lock, which all Counters share, guards the rest.
  Tally* tallies_ = nullptr;
  Totals gathered_;
  std::uint64_t given_ = 0;  // a bit for each place that has a value
  std::uint64_t expansions_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace mazebench
