// What processes hold in memory. One that is gone holds nothing.
#pragma once

#include <cstdint>

namespace mazebench::bench {

// All that the process has in memory.
std::int64_t resident_bytes(int process);
// The memory that its descendants share with no other process.
std::int64_t descendants_bytes(int ancestor);
// All the memory of its descendants but their code: also the files that they map or keep in memory. What they
// share is counted once.
std::int64_t descendants_data_bytes(int ancestor);
// The most that one descendant has surely held, apart from files, since forget_descendants_peaks. The kernel
// notes a peak however brief it is.
std::int64_t descendants_peak_bytes(int ancestor);
void forget_descendants_peaks(int ancestor);
// The size of this process's open files that are kept in memory, from this descriptor on.
std::int64_t memory_file_bytes(int first_descriptor);

}  // namespace mazebench::bench
