#include "mazebench/bench/measure/memory_meter.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <fstream>

#include "mazebench/bench/measure/allocation_hooks.hpp"
#include "mazebench/bench/measure/channel.hpp"
#include "mazebench/bench/system/process_memory.hpp"
#include "mazebench/bench/system/program_image.hpp"
#include "mazebench/bench/system/residence.hpp"

namespace mazebench::bench {
namespace {

// Below this, the kernel's counts differ from the hooks' by rounding alone.
constexpr std::int64_t kernel_error = 1 << 20;

// Each processor that the process has run on keeps so many pages from the counts that give the peak.
std::int64_t lag_of_peak(std::size_t threads) {
  const std::int64_t processors = sysconf(_SC_NPROCESSORS_ONLN);
  return std::min<std::int64_t>(static_cast<std::int64_t>(threads), processors) *
         std::max<std::int64_t>(32, 2 * processors) * getpagesize();
}

// What the program held when it had no thread but its first.
std::int64_t anonymous_before_threads = 0;

// A forked child starts with its parent's pages, which are counted already. Negative until there is a fork.
std::atomic<std::int64_t> most_inherited = -1;

bool clear_references(const char* command) {
  return static_cast<bool>(std::ofstream("/proc/self/clear_refs") << command << std::flush);
}

// Of the private, writable mappings, what has been read or written since the references were cleared.
std::int64_t referenced_bytes() {
  std::ifstream mappings("/proc/self/smaps");
  std::int64_t bytes = 0;
  bool counts = false;
  for (std::string line; std::getline(mappings, line);) {
    const std::vector<std::string_view> words = split_words(line);
    if (words.size() < 2) continue;
    if (!words[0].ends_with(':')) counts = words[1] == "rw-p";
    if (counts && words[0] == "Referenced:") bytes += 1024 * to_integer(words[1]).value_or(0);
  }
  return bytes;
}

// The largest of the children that have ended. The kernel's figure starts from the parent's: a forked child's
// from its anonymous pages, and a spawned one's from its peak.
std::int64_t ended_child_bytes(std::int64_t own_peak) {
  rusage ended{};
  getrusage(RUSAGE_CHILDREN, &ended);
  const std::int64_t peak = 1024 * ended.ru_maxrss;
  if (most_inherited >= 0) return std::max<std::int64_t>(0, peak - most_inherited);
  return peak > own_peak + kernel_error ? peak : 0;
}

}  // namespace

// Uses neither the heap nor much stack, since both are being measured. The counts in `status` may lag, and
// those in `smaps_rollup` are exact.
MemoryMeter::Resident MemoryMeter::read_resident() {
  static thread_local std::array<char, 8192> text;
  const auto load = [](const char* name) {
    const int file = open(name, O_RDONLY | O_CLOEXEC);
    text[std::max<ssize_t>(0, read(file, text.data(), text.size() - 1))] = '\0';
    close(file);
  };
  const auto bytes = [](const char* key) -> std::int64_t {
    const char* line = std::strstr(text.data(), key);
    return line == nullptr ? 0 : 1024 * std::strtoll(line + std::strlen(key), nullptr, 10);
  };
  load("/proc/self/status");
  const std::int64_t peak = bytes("VmHWM:");
  load("/proc/self/smaps_rollup");
  return {peak, bytes("Anonymous:"), bytes("Rss:") - bytes("Anonymous:")};
}

void MemoryMeter::prepare_process() {
  track_mappings();
  anonymous_before_threads = read_resident().anonymous;
  pthread_atfork([] { most_inherited = std::max(most_inherited.load(), read_resident().anonymous); }, nullptr,
                 stop_counting);
}

MemoryMeter::MemoryMeter(const ThreadStacks& stacks, std::int64_t input_bytes, Precision precision)
    : stacks_(stacks),
      input_bytes_(input_bytes),
      top_(static_cast<char*>(__builtin_frame_address(0))),
      globals_(global_variables()) {
  malloc_trim(0);
  constexpr const char* forget_references = "1";
  constexpr const char* forget_peak = "5";
  has_own_peak_ = clear_references(forget_references) && clear_references(forget_peak);
  // They are awake when a timed run starts. What waking them takes is not the solver's.
  wake_threads();
  helper_baseline_ = helper_stack_bytes();
  global_baseline_ = global_bytes();
  // Gives back the stack that start-up used, but for this call's own page and the next.
  const std::size_t page = getpagesize();
  const std::size_t unused = top_ - stacks.caller.data();
  madvise(stacks.caller.data(), (unused / page - 1) * page, MADV_DONTNEED);
  baseline_ = read_resident();
  // This thread's stack is measured by its depth instead.
  count_allocations(stacks.caller.data(), precision);
}

std::int64_t MemoryMeter::helper_stack_bytes() const {
  std::int64_t bytes = 0;
  for (const std::span<char> stack : stacks_.helpers) bytes += find_resident(stack).bytes;
  return bytes;
}

std::int64_t MemoryMeter::global_bytes() const {
  std::int64_t bytes = 0;
  for (const std::span<char> variables : globals_) bytes += mapped_bytes(variables);
  return bytes;
}

MemoryPeaks MemoryMeter::hooked_peaks() const {
  const AllocationPeaks allocations = allocation_peaks();
  const std::int64_t depth = top_ - find_resident(stacks_.caller).lowest;
  MemoryPeaks peaks;
  peaks.stack = depth + allocations.stack;
  if (can_count_allocations()) peaks.heap = allocations.heap;
  peaks.total = peaks.heap.value_or(0) + *peaks.stack;
  return peaks;
}

std::int64_t MemoryMeter::heap_and_stack() const { return hooked_peaks().total; }

// Memory that the program filled before main(), as a global vector does, and that this solver has used.
std::int64_t MemoryMeter::reused_bytes(const Resident& now) const {
  const std::int64_t filled_before = anonymous_before_threads - input_bytes_;
  if (filled_before < 2 * kernel_error || !has_own_peak_) return 0;
  const std::int64_t reused = referenced_bytes() - (now.anonymous - anonymous_before_threads) - input_bytes_;
  return reused < kernel_error ? 0 : std::min(reused, filled_before);
}

MemoryPeaks MemoryMeter::finish(std::int64_t children_bytes) const {
  MemoryPeaks peaks = hooked_peaks();
  const std::int64_t on_helpers = helper_stack_bytes() - helper_baseline_;
  peaks.stack = peaks.stack.value_or(0) + on_helpers;
  peaks.total += on_helpers + std::max<std::int64_t>(0, global_bytes() - global_baseline_);

  const Resident now = read_resident();
  const std::int64_t peak = has_own_peak_ ? now.peak : now.anonymous + now.mapped;
  const std::int64_t anonymous = std::max<std::int64_t>(0, peak - now.mapped - baseline_.anonymous);
  if (has_own_peak_) peaks.anonymous = anonymous;
  // A file in memory may be mapped too, and is then in both figures.
  const std::int64_t grown = now.anonymous - baseline_.anonymous;
  std::int64_t own =
      grown + std::max(now.mapped - baseline_.mapped, memory_file_bytes(channel_descriptor + 1));
  const std::int64_t at_peak = peak - baseline_.anonymous - baseline_.mapped;
  if (at_peak > peaks.total + lag_of_peak(stacks_.helpers.size() + 1)) own = std::max(own, at_peak);
  const std::int64_t children =
      std::max({children_bytes, descendants_bytes(getpid()), ended_child_bytes(peak)});
  if (own + children > peaks.total + kernel_error) peaks.total = own + children;
  peaks.total += reused_bytes(now);
  return peaks;
}

}  // namespace mazebench::bench
