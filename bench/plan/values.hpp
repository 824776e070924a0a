// The values that flags and sweep keys take. Each parser throws InputError.
#pragma once

#include "mazebench/grid/grid.hpp"

namespace mazebench::bench {

inline constexpr int max_threads = 4096;

std::int64_t parse_count(std::string_view text, std::int64_t least, std::int64_t most);
// "64" or "80x25"
Point parse_size(std::string_view text);
std::uint64_t parse_seed(std::string_view text);
// A count, or "all" for the cores of this machine.
int parse_threads(std::string_view text);
double parse_seconds(std::string_view text);
// "4096", "8MiB" or "1.5GB"
std::int64_t parse_bytes(std::string_view text);
std::int64_t parse_stack_limit(std::string_view text);

}  // namespace mazebench::bench
