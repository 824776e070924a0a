// What a search tells the harness of its own work. docs/writing-a-solver.md shows its use.
#pragma once

#include <atomic>
#include <concepts>
#include <cstdint>
#include <functional>
#include <string_view>
#include <thread>

#include "mazebench/grid/point.hpp"

namespace mazebench {

class Counters;

namespace detail {

struct [[maybe_unused]] NoPhaseTimer {};

class [[nodiscard]] PhaseTimer {
 public:
  PhaseTimer(Counters* counters, std::string_view name);
  PhaseTimer(const PhaseTimer&) = delete;
  PhaseTimer& operator=(const PhaseTimer&) = delete;
  ~PhaseTimer();

 private:
  Counters* counters_;
  std::size_t outer_;
};

}  // namespace detail

// The probe of timed runs. It compiles to nothing.
struct NoProbe {
  static constexpr bool counts = false;
  void expand(Point) {}
  void count(std::string_view, std::uint64_t = 1) {}
  void count(std::string_view, std::floating_point auto) {}
  void most(std::string_view, double) {}
  void add_work(std::uint64_t) {}
  [[nodiscard]] detail::NoPhaseTimer phase(std::string_view) { return {}; }
};

// The probe of the counting pass. Any number of threads may call it at once.
struct Probe {
  static constexpr bool counts = true;

  // The solver processed this cell.
  void expand(Point cell) {
    if (add_steps(1, 0) && !owner_expanded) owner_expanded = true;
    if (observer != nullptr) show(cell);
  }

  // Adds to the column count.NAME. The name "expanded" adds to that column instead.
  void count(std::string_view name, std::uint64_t amount = 1) {
    if (name != "expanded") return add_to_counter(name, static_cast<double>(amount));
    add_steps(amount, 0);
  }
  void count(std::string_view name, std::floating_point auto amount) {
    name == "expanded" ? count(name, static_cast<std::uint64_t>(amount)) : add_to_counter(name, amount);
  }

  // The column count.NAME is the greatest of these values.
  void most(std::string_view name, double value);

  // A parallel solver did so many elementary steps, one after another.
  void add_work(std::uint64_t steps) { add_steps(0, steps); }

  // Until the result is destroyed, the calling thread's time goes to the column time.NAME. A phase inside
  // another stops that one's clock.
  detail::PhaseTimer phase(std::string_view name) { return {counters, name}; }

  const std::function<void(Point)>* observer = nullptr;
  // All threads read the other fields, so these have a cache line to themselves.
  alignas(64) std::uint64_t expanded = 0;
  std::uint64_t work = 0;
  std::uint64_t span = 0;                    // the steps on the critical path
  alignas(64) Counters* counters = nullptr;  // the harness's; copies of the probe share them
  // If there are counters, only this thread adds to the sums above. The rest is added when the search ends.
  std::thread::id owner = std::this_thread::get_id();
  bool owner_expanded = false;  // cell by cell; a sum that it gives may be that of all the threads

 private:
  // Whether this thread is the owner.
  bool add_steps(std::uint64_t expansions, std::uint64_t steps) {
    if (counters == nullptr || owner != std::this_thread::get_id()) {
      add_from_any_thread(expansions, steps);
      return false;
    }
    expanded += expansions;
    work += steps;
    span += steps;
    return true;
  }
  void add_from_any_thread(std::uint64_t expansions, std::uint64_t steps);
  void add_to_counter(std::string_view name, double amount);
  void show(Point cell) const;
};

}  // namespace mazebench
