// Counts what the process allocates, by standing in for malloc and mmap. Also offers large containers
// huge pages.
#pragma once

#include <cstdint>

namespace mazebench::bench {

// False in builds with a sanitizer, which stands in for them itself.
bool can_count_allocations();

// Starts to note mappings, so that later use of those that the thread library makes at start-up is seen.
void track_mappings();
enum class Precision : std::uint8_t {
  exact,
  // To within a few pages for each thread, and blind to stacks that come and go. It can go with a timing.
  light,
};

// Counts from zero, from here on, and leaves out the mapping that holds this address.
void count_allocations(const char* left_out, Precision precision);
// For a forked child, in which another thread may have left the hooks locked.
void stop_counting();

struct AllocationPeaks {
  // Blocks from malloc in full, and the touched pages of mappings.
  std::int64_t heap = 0;
  // The touched pages of mappings made with MAP_STACK.
  std::int64_t stack = 0;
};
AllocationPeaks allocation_peaks();

}  // namespace mazebench::bench
