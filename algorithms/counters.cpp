#include "mazebench/algorithms/counters.hpp"

#include <pthread.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "mazebench/common/text.hpp"

namespace mazebench {
namespace {

std::mutex counters_mutex;

// One thread writes it, so it needs no locked instruction. Another may read it meanwhile.
template <class T>
class OwnValue {
 public:
  T get() const { return value_.load(std::memory_order_relaxed); }
  void set(T value) { value_.store(value, std::memory_order_relaxed); }
  void operator+=(T more) { set(get() + more); }
  T take() { return value_.exchange(0, std::memory_order_relaxed); }

 private:
  std::atomic<T> value_{};
};

double combined(Counters::Kind kind, bool has_earlier, double earlier, double value) {
  if (!has_earlier) return value;
  return kind == Counters::Kind::greatest ? std::max(earlier, value) : earlier + value;
}

}  // namespace

struct Counters::Tally {
  void add(Kind kind, std::size_t place, double value) {
    values[place].set(combined(kind, (given.get() >> place & 1) != 0, values[place].get(), value));
    given.set(given.get() | std::uint64_t{1} << place);
  }

  OwnValue<Counters*> counters;
  Tally* next = nullptr;
  std::size_t phase = no_phase;
  Clock::time_point phase_began;
  OwnValue<std::uint64_t> expansions, steps, given;
  std::array<OwnValue<double>, most> values;
};

Counters::~Counters() {
  const std::lock_guard lock(counters_mutex);
  for (Tally* tally = tallies_; tally != nullptr; tally = tally->next) {
    gather(*tally);
    tally->counters.set(nullptr);
  }
}

bool Counters::is_name(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return c < 128 && (std::isalnum(c) != 0 || c == '_' || c == '-');
  };
  return !text.empty() && text.size() <= longest_name && std::all_of(text.begin(), text.end(), is_plain);
}

inline Counters::Tally& Counters::own_tally() {
  static constinit thread_local Tally tally;
  if (tally.counters.get() != this) [[unlikely]]
    join(tally);
  return tally;
}

void Counters::join(Tally& tally) {
  // A thread_local's destructor would be registered on the heap.
  static const pthread_key_t at_thread_end = [] {
    pthread_key_t key{};
    pthread_key_create(&key, leave);
    return key;
  }();
  pthread_setspecific(at_thread_end, &tally);
  leave(&tally);
  const std::lock_guard lock(counters_mutex);
  tally.counters.set(this);
  tally.phase = no_phase;
  tally.next = std::exchange(tallies_, &tally);
}

void Counters::leave(void* own) {
  Tally& tally = *static_cast<Tally*>(own);
  const std::lock_guard lock(counters_mutex);
  Counters* const counters = tally.counters.get();
  if (counters == nullptr) return;
  counters->gather(tally);
  Tally** link = &counters->tallies_;
  while (*link != &tally) link = &(*link)->next;
  *link = tally.next;
  tally.counters.set(nullptr);
}

void Counters::gather(Tally& tally) {
  const std::uint64_t expansions = tally.expansions.take();
  expansions_ += expansions;
  steps_ += tally.steps.take();
  gathered_.busiest = std::max(gathered_.busiest, expansions);
  gathered_.expanding_threads += expansions > 0 ? 1 : 0;
  const std::uint64_t given = tally.given.take();
  for (std::uint64_t rest = given; rest != 0; rest &= rest - 1) {
    const int place = std::countr_zero(rest);
    double& total = gathered_.values[place];
    total = combined(kind(place), (given_ >> place & 1) != 0, total, tally.values[place].get());
  }
  given_ |= given;
}

std::size_t Counters::place_of(Kind kind, std::string_view name) {
  for (std::size_t place = 0, end = size(); place < end; ++place) {
    if (this->name(place) == name && slots_[place].kind == kind) return place;
  }
  return declare(kind, name);
}

std::size_t Counters::declare(Kind kind, std::string_view name) {
  const auto refuse = [&](const std::string& why) {
    throw std::invalid_argument(
        fmt::format("the {} {} {}", kind == Kind::seconds ? "phase" : "counter", in_quotes(name), why));
  };
  const std::lock_guard lock(counters_mutex);
  const std::size_t end = size();
  for (std::size_t place = 0; place < end; ++place) {
    if (this->name(place) != name) continue;
    if (slots_[place].kind == kind) return place;
    if (slots_[place].kind != Kind::seconds && kind != Kind::seconds)
      refuse("is given to both count and most");
  }
  if (!is_name(name))
    refuse(fmt::format("needs a name of 1 to {} letters, digits, '_' or '-'", longest_name));
  if (end == most) refuse(fmt::format("is past the limit of {} counters and phases", most));
  slots_[end].length = static_cast<std::uint8_t>(name.copy(slots_[end].name.data(), longest_name));
  slots_[end].kind = kind;
  size_.store(end + 1, std::memory_order_release);
  return end;
}

void Counters::add(Kind kind, std::string_view name, double value) {
  if (!std::isfinite(value))
    throw std::invalid_argument(fmt::format("the counter {} was given {}", in_quotes(name), value));
  own_tally().add(kind, place_of(kind, name), value);
}

void Counters::add_steps(std::uint64_t expansions, std::uint64_t steps) {
  Tally& tally = own_tally();
  tally.expansions += expansions;
  tally.steps += steps;
}

std::size_t Counters::change_phase(std::size_t place) {
  Tally& tally = own_tally();
  if (place == tally.phase) return place;
  const Clock::time_point now = Clock::now();
  if (tally.phase != no_phase) {
    tally.add(Kind::seconds, tally.phase, std::chrono::duration<double>(now - tally.phase_began).count());
    if (tracer_) tracer_(name(tally.phase), tally.phase_began, now);
  }
  tally.phase_began = now;
  return std::exchange(tally.phase, place);
}

Counters::Totals Counters::take(Probe& probe) {
  add_steps(probe.expanded, 0);
  const std::lock_guard lock(counters_mutex);
  for (Tally* tally = tallies_; tally != nullptr; tally = tally->next) gather(*tally);
  probe.expanded = std::exchange(expansions_, 0);
  probe.work += steps_;
  probe.span += std::exchange(steps_, 0);
  given_ = 0;
  return std::exchange(gathered_, {});
}

detail::PhaseTimer::PhaseTimer(Counters* counters, std::string_view name)
    : counters_(counters),
      outer_(counters == nullptr
                 ? Counters::no_phase
                 : counters->change_phase(counters->place_of(Counters::Kind::seconds, name))) {}

detail::PhaseTimer::~PhaseTimer() {
  if (counters_ != nullptr) counters_->change_phase(outer_);
}

void Probe::add_from_any_thread(std::uint64_t expansions, std::uint64_t steps) {
  if (counters != nullptr) return counters->add_steps(expansions, steps);
  if (expansions > 0) std::atomic_ref(expanded).fetch_add(expansions, std::memory_order_relaxed);
  if (steps == 0) return;
  for (std::uint64_t* sum : {&work, &span}) std::atomic_ref(*sum).fetch_add(steps, std::memory_order_relaxed);
}

void Probe::add_to_counter(std::string_view name, double amount) {
  if (counters != nullptr) counters->add(Counters::Kind::sum, name, amount);
}

void Probe::most(std::string_view name, double value) {
  if (counters != nullptr) counters->add(Counters::Kind::greatest, name, value);
}

void Probe::show(Point cell) const {
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  (*observer)(cell);
}

}  // namespace mazebench
