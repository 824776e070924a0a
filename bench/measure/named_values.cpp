#include "mazebench/bench/measure/named_values.hpp"

#include <fcntl.h>

#include <utility>

namespace mazebench::bench {

void NamedValues::give_up() const {
  channel_.end_worker(Status::crashed, "it has closed the harness's descriptor, or left it no memory");
}

void NamedValues::write_at(std::size_t place, const void* bytes, std::size_t count) const {
  if (std::cmp_not_equal(pwrite(channel_descriptor, bytes, count, static_cast<off_t>(place)), count))
    give_up();
}

void NamedValues::add(std::string_view prefix, std::string_view name, std::size_t turn, double value) {
  std::array<char, 64> letters;
  const std::string_view whole(letters.data(),
                               fmt::format_to_n(letters.data(), letters.size(), "{}{}", prefix, name).out);
  std::size_t column = 0;
  while (column < channel_.column_count && channel_.column_names[column].view() != whole) ++column;
  if (column == channel_.column_count) {
    channel_.column_names.at(column).set(whole);
    ++channel_.column_count;
  }
  if (value == 0) return;
  const std::size_t place = channel_.place_of_value(column, turn);
  double sum = 0;
  if (pread(channel_descriptor, &sum, sizeof sum, static_cast<off_t>(place)) < 0) give_up();
  sum += value;
  write_at(place, &sum, sizeof sum);
}

void NamedValues::add(const Counters& counters, const Counters::Totals& totals, std::size_t turn) {
  for (std::size_t place = 0; place < counters.size(); ++place) {
    const bool is_phase = counters.kind(place) == Counters::Kind::seconds;
    add(is_phase ? "time." : "count.", counters.name(place), turn, totals.values[place]);
  }
}

void NamedValues::clear() {
  const auto begin = static_cast<off_t>(channel_.place_of_value(0, 0));
  const auto end = static_cast<off_t>(channel_.place_of_value(channel_.column_count, 0));
  if (begin < end &&
      fallocate(channel_descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, begin, end - begin) != 0)
    give_up();
}

}  // namespace mazebench::bench
