// Nothing in here may allocate.
#include "mazebench/bench/measure/allocation_hooks.hpp"

#include <dlfcn.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <tbb/spin_mutex.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <cstdlib>
#include <new>
#include <utility>

#include "mazebench/bench/system/residence.hpp"
#include "mazebench/common/pages.hpp"

namespace mazebench::bench {
namespace {

enum class Use : std::uint8_t { heap, stack, file };

struct Mapping {
  char* begin;
  char* end;
  Use use;
};

std::atomic<bool> tracking = false;
std::atomic<bool> counting = false;
std::atomic<std::int64_t> allocated = 0;
std::atomic<std::int64_t> most_allocated = 0;  // since the last sample
std::int64_t slack_bytes = 0;

// Guards all below.
tbb::spin_mutex mutex;
// Linux allows a process about this many.
std::array<Mapping, 1 << 16> mappings;
std::size_t mapping_count = 0;
AllocationPeaks baseline;
AllocationPeaks peaks;

std::int64_t touched(bool of_stacks) {
  std::int64_t bytes = 0;
  for (const Mapping& mapping : std::span(mappings).first(mapping_count)) {
    if ((mapping.use == Use::stack) != of_stacks) continue;
    const std::span range(mapping.begin, mapping.end);
    bytes += mapping.use == Use::file ? mapped_bytes(range) : find_resident(range).bytes;
  }
  return bytes;
}

// Touching a page cannot be hooked. But the touched pages only grow until something is given back,
// so a sample before each large release finds the peak.
void sample(bool with_stacks) {
  if (!counting) return;
  peaks.heap = std::max(peaks.heap, most_allocated.exchange(allocated) + touched(false) - baseline.heap);
  if (with_stacks) peaks.stack = std::max(peaks.stack, touched(true) - baseline.stack);
}

}  // namespace

void track_mappings() { tracking = true; }

void stop_counting() { tracking = counting = false; }

void count_allocations(const char* left_out, Precision precision) {
  slack_bytes = precision == Precision::exact ? 0 : 8 << 10;
  const tbb::spin_mutex::scoped_lock lock(mutex);
  for (Mapping& mapping : std::span(mappings).first(mapping_count)) {
    if (mapping.begin <= left_out && left_out < mapping.end) mapping.end = mapping.begin;
  }
  baseline = {touched(false), touched(true)};
  counting = true;
}

AllocationPeaks allocation_peaks() {
  const tbb::spin_mutex::scoped_lock lock(mutex);
  sample(true);
  return peaks;
}

bool can_count_allocations() { return MAZEBENCH_ALLOCATION_HOOKS != 0; }

#if MAZEBENCH_ALLOCATION_HOOKS
namespace {

// The allocator that the program would have had without these hooks. Another one than the C library's cannot
// be counted, but its operator new and our free must agree for the program to live long enough to say so.
struct Allocator {
  void* (*malloc)(std::size_t);
  void* (*calloc)(std::size_t, std::size_t);
  void* (*realloc)(void*, std::size_t);
  void* (*memalign)(std::size_t, std::size_t);
  void (*free)(void*);
};

// All are looked up by the program's first allocation, since dlsym must not be entered from the loader's own
// free.
const Allocator& next() {
  // Before glibc 2.34, dlsym itself calls calloc, and does without if that fails.
  static Allocator found{nullptr, [](std::size_t, std::size_t) -> void* { return nullptr; }, nullptr, nullptr,
                         nullptr};
  const auto look_up = []<class Function>(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
  };
  if (static bool has_begun = false; !has_begun) [[unlikely]] {
    has_begun = true;
    look_up(found.malloc, "malloc");
    look_up(found.free, "free");
    look_up(found.calloc, "calloc");
    look_up(found.realloc, "realloc");
    look_up(found.memalign, "memalign");
  }
  return found;
}

void note_change(std::int64_t bytes) {
  const std::int64_t now = allocated += bytes;
  for (std::int64_t most = most_allocated; most < now && !most_allocated.compare_exchange_weak(most, now);) {
  }
}

// Changes within the slack stay with their thread, so that threads do not contend for the counters.
void note_small_change(std::int64_t bytes) {
  [[gnu::tls_model("initial-exec")]] static thread_local std::int64_t unreported = 0;
  if (std::abs(unreported += bytes) > slack_bytes) note_change(std::exchange(unreported, 0));
}

void* note_allocated(void* block) {
  if (counting.load(std::memory_order_relaxed) && block != nullptr)
    note_small_change(static_cast<std::int64_t>(malloc_usable_size(block)));
  return block;
}

void note_freed(void* block) {
  if (!counting.load(std::memory_order_relaxed) || block == nullptr) return;
  const auto bytes = static_cast<std::int64_t>(malloc_usable_size(block));
  if (bytes < 256 << 10) return note_small_change(-bytes);
  const tbb::spin_mutex::scoped_lock lock(mutex);
  sample(false);
  most_allocated = allocated -= bytes;
}

void add_mapping(Mapping mapping) {
  if (mapping.begin < mapping.end && mapping_count < mappings.size()) mappings[mapping_count++] = mapping;
}

void note_mapped(void* address, std::size_t length, Use use) {
  if (!tracking || address == MAP_FAILED) return;
  const tbb::spin_mutex::scoped_lock lock(mutex);
  add_mapping({static_cast<char*>(address), static_cast<char*>(address) + length, use});
}

// Returns what the memory was used for.
Use note_unmapped(void* address, std::size_t length) {
  Use use = Use::heap;
  if (!tracking) return use;
  const tbb::spin_mutex::scoped_lock lock(mutex);
  sample(slack_bytes == 0);
  char* const begin = static_cast<char*>(address);
  for (std::size_t i = mapping_count; i-- > 0;) {
    const Mapping old = mappings[i];
    if (old.end <= begin || old.begin >= begin + length) continue;
    use = old.use;
    mappings[i] = mappings[--mapping_count];
    add_mapping({old.begin, begin, old.use});
    add_mapping({begin + length, old.end, old.use});
  }
  return use;
}

}  // namespace

extern "C" {

void* malloc(std::size_t size) noexcept { return note_allocated(next().malloc(size)); }
void* calloc(std::size_t count, std::size_t size) noexcept {
  return note_allocated(next().calloc(count, size));
}
void* memalign(std::size_t alignment, std::size_t size) noexcept {
  return note_allocated(next().memalign(alignment, size));
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept { return memalign(alignment, size); }

void* valloc(std::size_t size) noexcept { return memalign(getpagesize(), size); }
void* pvalloc(std::size_t size) noexcept {
  const std::size_t page = getpagesize();
  return size > SIZE_MAX - page ? nullptr : valloc((size + page - 1) / page * page);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
  *block = memalign(alignment, size);
  return *block == nullptr ? ENOMEM : 0;
}

void* realloc(void* block, std::size_t size) noexcept {
  note_freed(block);
  void* moved = next().realloc(block, size);
  note_allocated(moved == nullptr && size > 0 ? block : moved);
  return moved;
}

void free(void* block) noexcept {
  note_freed(block);
  next().free(block);
}

void* mmap(void* address, std::size_t length, int protection, int flags, int file, off_t offset) noexcept {
  if ((flags & MAP_FIXED) != 0) note_unmapped(address, length);
  void* mapped = reinterpret_cast<void*>(
      syscall(SYS_mmap, address, length, long{protection}, long{flags}, long{file}, offset));
  note_mapped(mapped, length,
              (flags & MAP_STACK) != 0       ? Use::stack
              : (flags & MAP_ANONYMOUS) != 0 ? Use::heap
                                             : Use::file);
  return mapped;
}

void* mmap64(void* address, std::size_t length, int protection, int flags, int file,
             off64_t offset) noexcept {
  return mmap(address, length, protection, flags, file, offset);
}

int munmap(void* address, std::size_t length) noexcept {
  note_unmapped(address, length);
  return static_cast<int>(syscall(SYS_munmap, address, length));
}

// Much advice gives pages back.
int madvise(void* address, std::size_t length, int advice) noexcept {
  if (counting && advice != MADV_HUGEPAGE && advice != MADV_NOHUGEPAGE) {
    const tbb::spin_mutex::scoped_lock lock(mutex);
    sample(slack_bytes == 0);
  }
  return static_cast<int>(syscall(SYS_madvise, address, length, long{advice}));
}

void* mremap(void* address, std::size_t length, std::size_t new_length, int flags, ...) noexcept {
  std::va_list rest;
  va_start(rest, flags);
  void* target = (flags & MREMAP_FIXED) != 0 ? va_arg(rest, void*) : nullptr;
  va_end(rest);
  const Use use = note_unmapped(address, length);
  void* moved =
      reinterpret_cast<void*>(syscall(SYS_mremap, address, length, new_length, long{flags}, target));
  moved == MAP_FAILED ? note_mapped(address, length, use) : note_mapped(moved, new_length, use);
  return moved;
}

}  // extern "C"
#endif

}  // namespace mazebench::bench

#if MAZEBENCH_ALLOCATION_HOOKS
namespace {

thread_local bool is_making_array = false;

}  // namespace

// Containers fill their blocks from the front, so they gain from huge pages as a Buffer does. What comes from
// malloc or new[] may be used only here and there, which huge pages would slow down. These are weak, so that
// a program may have its own.
[[gnu::weak]] void* operator new(std::size_t size) {
  const bool is_container = !std::exchange(is_making_array, false);
  void* block = nullptr;
  while ((block = malloc(size)) == nullptr) {
    if (std::get_new_handler() == nullptr) throw std::bad_alloc();
    std::get_new_handler()();
  }
  // Room that is only reserved must not cost a huge page either.
  if (constexpr std::size_t lead = mazebench::huge_page / 2; is_container && size > lead)
    mazebench::prefer_huge_pages(static_cast<char*>(block) + lead, size - lead);
  return block;
}

[[gnu::weak]] void* operator new[](std::size_t size) {
  is_making_array = true;
  return operator new(size);
}
#endif
