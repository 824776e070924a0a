#include "mazebench/bench/system/process_memory.hpp"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "mazebench/bench/system/proc_files.hpp"
#include "mazebench/bench/system/process_tree.hpp"

namespace mazebench {
namespace {

// The sum of some lines of a file such as /proc/1/status.
std::int64_t bytes_stated(int process, const char* file, std::initializer_list<std::string_view> keys) {
  std::int64_t bytes = 0;
  std::ifstream lines(fmt::format("/proc/{}/{}", process, file));
  for (std::string key; lines >> key;) {
    if (std::int64_t kib = 0; std::find(keys.begin(), keys.end(), key) != keys.end() && lines >> kib)
      bytes += 1024 * kib;
  }
  return bytes;
}

std::int64_t rolled_up_bytes(int ancestor, std::initializer_list<std::string_view> keys) {
  std::int64_t bytes = 0;
  for (const int process : descendants_of(ancestor)) bytes += bytes_stated(process, "smaps_rollup", keys);
  return bytes;
}

}  // namespace

std::int64_t resident_bytes(int process) {
  std::int64_t size = 0;
  std::int64_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> size >> resident;
  return resident * getpagesize();
}

std::int64_t descendants_bytes(int process) {
  return rolled_up_bytes(process, {"Private_Clean:", "Private_Dirty:"});
}

std::int64_t descendants_unbacked_bytes(int process) {
  return rolled_up_bytes(process, {"Pss_Anon:", "Pss_Shmem:"});
}

std::int64_t memory_file_bytes(int first_descriptor) {
  std::int64_t bytes = 0;
  for_each_numbered_entry(ProcPath("/proc/self/fd"), [&](std::int64_t entry) {
    const auto descriptor = static_cast<int>(entry);
    struct statfs system{};
    struct stat file{};
    if (descriptor >= first_descriptor && fstatfs(descriptor, &system) == 0 && system.f_type == TMPFS_MAGIC &&
        fstat(descriptor, &file) == 0)
      bytes += 512 * file.st_blocks;
  });
  return bytes;
}

}  // namespace mazebench
