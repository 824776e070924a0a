// What processes hold in memory. One that is gone holds nothing.
#pragma once

#include <cstdint>

namespace mazebench {

// All that the process has in memory.
std::int64_t resident_bytes(int process);
// The memory that its descendants share with no other process.
std::int64_t descendants_bytes(int process);
// The memory of its descendants that no file on a disk backs. What they share is counted once.
std::int64_t descendants_unbacked_bytes(int process);
// The size of this process's open files that are kept in memory, from this descriptor on.
std::int64_t memory_file_bytes(int first_descriptor);

}  // namespace mazebench
