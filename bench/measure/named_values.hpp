// The worker's side of the columns that only some rows have: counters, phases and the kernel's events.
#pragma once

#include "mazebench/bench/measure/channel.hpp"

namespace mazebench::bench {

// It takes nothing from the heap. A turn is a query's place, or their number for the preparation.
class NamedValues {
 public:
  explicit NamedValues(Channel& channel) : channel_(channel) {}

  void add(std::string_view prefix, std::string_view name, std::size_t turn, double value);
  void add(const Counters& counters, const Counters::Totals& totals, std::size_t turn);
  // The names stay.
  void clear();

  // Through the descriptor, so that the memory is not taken for the solver's.
  void write_at(std::size_t place, const void* bytes, std::size_t count) const;

 private:
  [[noreturn]] void give_up() const;

  Channel& channel_;
};

}  // namespace mazebench::bench
