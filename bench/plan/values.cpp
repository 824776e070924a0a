#include "mazebench/bench/plan/values.hpp"

#include <cmath>

#include "mazebench/bench/system/machine.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {

std::int64_t parse_count(std::string_view text, std::int64_t least, std::int64_t most) {
  const auto count = to_integer(trim(text));
  if (!count || *count < least || *count > most)
    fail("expected a whole number from {} to {}, not {}", least, most, in_quotes(text));
  return *count;
}

Point parse_size(std::string_view text) {
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  const auto width = to_integer(trim(sides.front()));
  const auto height = to_integer(trim(sides.back()));
  if (sides.size() > 2 || !width || !height)
    fail("a size is N or WxH, at most {} cells a side, not {}", Grid::max_side, in_quotes(text));
  Grid::check_size(*width, *height);
  return {static_cast<int>(*width), static_cast<int>(*height)};
}

// Larger ones would not survive as numbers in JSON readers and spreadsheets.
std::uint64_t parse_seed(std::string_view text) { return parse_count(text, 0, (std::int64_t{1} << 53) - 1); }

int parse_threads(std::string_view text) {
  return text == "all" ? processor_count() : static_cast<int>(parse_count(text, 1, max_threads));
}

double parse_seconds(std::string_view text) {
  const double seconds = to_real(text).value_or(0);
  if (seconds <= 0) fail("expected a number of seconds above 0, not {}", in_quotes(text));
  return seconds;
}

std::int64_t parse_bytes(std::string_view text) {
  const std::size_t digits = std::min(text.size(), text.find_first_not_of("0123456789."));
  const std::string unit = lower_case(trim(text.substr(digits)));
  std::optional<double> scale;
  if (unit.empty() || unit == "b") scale = 1;
  int power = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    if (unit == prefix || unit == prefix + "ib") scale = std::pow(1024, power);
    if (unit == prefix + "b") scale = std::pow(1000, power);
    ++power;
  }
  const double bytes = to_real(text.substr(0, digits)).value_or(0) * scale.value_or(0);
  if (bytes < 1 || bytes > 0x1p50)
    fail("expected an amount of memory such as 8MiB or 2GiB, not {}", in_quotes(text));
  return static_cast<std::int64_t>(bytes);
}

std::int64_t parse_stack_limit(std::string_view text) {
  const std::int64_t bytes = parse_bytes(text);
  if (bytes < 32 << 10 || bytes > std::int64_t{1} << 40)
    fail("a stack limit is from 32KiB to 1TiB, not {}", in_quotes(text));
  return bytes;
}

}  // namespace mazebench::bench
