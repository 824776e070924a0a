// Which pages of a range are in memory. Nothing here allocates.
#pragma once

#include <cstdint>
#include <span>

namespace mazebench::bench {

struct Residence {
  std::int64_t bytes = 0;
  const char* lowest = nullptr;
};

// Quick over a large range that is mostly untouched. For a file it would tell what the system has cached.
Residence find_resident(std::span<char> range);

// The pages that this process has in its own page tables, whatever backs them.
std::int64_t mapped_bytes(std::span<char> range);

}  // namespace mazebench::bench
