#include "mazebench/bench/measure/memory_meter.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

#include "mazebench/bench/measure/allocation_hooks.hpp"

namespace mazebench {
namespace {

// Uses neither the heap nor much stack, since both are being measured.
std::int64_t status_bytes(const char* key) {
  static std::array<char, 8192> text;
  const int file = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
  text[std::max<ssize_t>(0, read(file, text.data(), text.size() - 1))] = '\0';
  close(file);
  const char* line = std::strstr(text.data(), key);
  return line == nullptr ? 0 : 1024 * std::strtoll(line + std::strlen(key), nullptr, 10);
}

// Pages of code that the solver faults in are not its memory.
std::int64_t resident_peak() {
  return status_bytes("VmHWM:") - status_bytes("RssFile:") - status_bytes("RssShmem:");
}

bool reset_resident_peak() {
  std::ofstream control("/proc/self/clear_refs");
  return static_cast<bool>(control << "5" << std::flush);
}

}  // namespace

void MemoryMeter::prepare_process() {
  // With huge pages, one touched byte would count as 2 MiB on some machines and 4 KiB on others.
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  track_mappings();
}

MemoryMeter::MemoryMeter(const ThreadStacks& stacks)
    : stacks_(stacks),
      top_(static_cast<char*>(__builtin_frame_address(0))),
      helper_baseline_(helper_stack_bytes()) {
  malloc_trim(0);
  const bool was_reset = reset_resident_peak();
  // Gives back the stack that start-up used, but for this call's own page and the next.
  const std::size_t page = getpagesize();
  const std::size_t unused = top_ - stacks.caller.data();
  madvise(stacks.caller.data(), (unused / page - 1) * page, MADV_DONTNEED);
  if (was_reset) resident_baseline_ = status_bytes("RssAnon:");
  // This thread's stack is measured by its depth instead.
  count_allocations(stacks.caller.data());
}

std::int64_t MemoryMeter::helper_stack_bytes() const {
  std::int64_t bytes = 0;
  for (const std::span<char> stack : stacks_.helpers) bytes += find_resident(stack).bytes;
  return bytes;
}

MemoryPeaks MemoryMeter::peaks() const {
  const AllocationPeaks allocations = allocation_peaks();
  const std::int64_t depth = top_ - find_resident(stacks_.caller).lowest;
  MemoryPeaks peaks;
  peaks.stack = depth + allocations.stack + helper_stack_bytes() - helper_baseline_;
  if (can_count_allocations()) peaks.heap = allocations.heap;
  if (resident_baseline_) peaks.resident = std::max<std::int64_t>(0, resident_peak() - *resident_baseline_);
  return peaks;
}

std::int64_t anonymous_bytes(int process) {
  std::ifstream pages("/proc/" + std::to_string(process) + "/statm");
  std::int64_t size = 0;
  std::int64_t resident = 0;
  std::int64_t shared = 0;
  pages >> size >> resident >> shared;
  return (resident - shared) * getpagesize();
}

}  // namespace mazebench
