// Counts what the process allocates, by standing in for malloc and mmap.
#pragma once

#include <cstdint>
#include <span>

namespace mazebench {

// False in builds with a sanitizer, which stands in for them itself.
bool can_count_allocations();

// Starts to note mappings, so that later use of those that the thread library makes at start-up is seen.
void track_mappings();
// Counts from zero, from here on, and leaves out the mapping that holds this address.
void count_allocations(const char* left_out);

struct AllocationPeaks {
  // Blocks from malloc in full, and the touched pages of mappings.
  std::int64_t heap = 0;
  // The touched pages of mappings made with MAP_STACK.
  std::int64_t stack = 0;
};
AllocationPeaks allocation_peaks();

struct Residence {
  std::int64_t bytes = 0;
  const char* lowest = nullptr;
};
// The pages of a range that are in memory.
Residence find_resident(std::span<char> range);

}  // namespace mazebench
