#include "mazebench/bench/system/process_memory.hpp"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>
#include <set>

#include "mazebench/bench/system/proc_files.hpp"
#include "mazebench/bench/system/process_tree.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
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

using FileId = std::pair<dev_t, ino_t>;
using BytesByFile = std::map<FileId, std::int64_t>;

// Files that are open, from this descriptor on, and are kept in memory.
void note_memory_files(int process, int first_descriptor, BytesByFile& sizes) {
  for_each_numbered_entry(ProcPath("/proc/{}/fd", process), [&](std::int64_t descriptor) {
    const ProcPath path("/proc/{}/fd/{}", process, descriptor);
    struct statfs system{};
    struct stat file{};
    if (descriptor >= first_descriptor && statfs(path.c_str(), &system) == 0 &&
        system.f_type == TMPFS_MAGIC && stat(path.c_str(), &file) == 0)
      sizes[{file.st_dev, file.st_ino}] = 512 * file.st_blocks;
  });
}

// The process's share of the pages that it has touched, in each mapped file that holds no code.
void add_mapped_data(int process, BytesByFile& touched) {
  BytesByFile own;
  std::set<FileId> code;
  FileId file{};
  std::ifstream lines(fmt::format("/proc/{}/smaps", process));
  for (std::string line; std::getline(lines, line);) {
    // A mapping begins "RANGE r-xp OFFSET MAJOR:MINOR INODE", and its figures begin with a capital.
    if (std::isupper(line[0]) == 0) {
      const std::vector<std::string_view> words = split_words(line, " :");
      const auto hexadecimal = [&](int word) { return std::strtoul(words.at(word).data(), nullptr, 16); };
      file = {makedev(hexadecimal(3), hexadecimal(4)), to_integer<ino_t>(words.at(5)).value_or(0)};
      if (words[1][2] == 'x') code.insert(file);
    } else if (file.second != 0 && (line.starts_with("Pss:") || line.starts_with("Anonymous:"))) {
      // A page that was written in a private mapping is anonymous, and is counted as that.
      const std::int64_t bytes = 1024 * to_integer(split_words(line).at(1)).value_or(0);
      own[file] += line.starts_with("Pss:") ? bytes : -bytes;
    }
  }
  for (const auto& [id, bytes] : own) touched[id] += code.contains(id) ? 0 : std::max<std::int64_t>(0, bytes);
}

std::int64_t sum_of(const BytesByFile& files) {
  std::int64_t sum = 0;
  for (const auto& [id, bytes] : files) sum += bytes;
  return sum;
}

}  // namespace

std::int64_t resident_bytes(int process) {
  std::int64_t size = 0;
  std::int64_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> size >> resident;
  return resident * getpagesize();
}

std::int64_t descendants_bytes(int ancestor) {
  std::int64_t bytes = 0;
  for (const int process : descendants_of(ancestor))
    bytes += bytes_stated(process, "smaps_rollup", {"Private_Clean:", "Private_Dirty:"});
  return bytes;
}

std::int64_t descendants_data_bytes(int ancestor) {
  std::int64_t anonymous = 0;
  BytesByFile touched;
  BytesByFile in_memory;
  for (const int process : descendants_of(ancestor)) {
    anonymous += bytes_stated(process, "smaps_rollup", {"Pss_Anon:"});
    add_mapped_data(process, touched);
    note_memory_files(process, 0, in_memory);
  }
  for (const auto& [id, size] : in_memory) touched[id] = std::max(touched[id], size);
  return anonymous + sum_of(touched);
}

std::int64_t descendants_peak_bytes(int ancestor) {
  // Each processor keeps some pages back from the kernel's count.
  const std::int64_t processors = sysconf(_SC_NPROCESSORS_ONLN);
  const std::int64_t error = processors * std::max<std::int64_t>(32, 2 * processors) * getpagesize();
  std::int64_t most = 0;
  for (const int process : descendants_of(ancestor)) {
    const std::int64_t of_files = bytes_stated(process, "status", {"RssFile:", "RssShmem:"});
    most = std::max(most, bytes_stated(process, "status", {"VmHWM:"}) - of_files - error);
  }
  return most;
}

void forget_descendants_peaks(int ancestor) {
  constexpr int reset_peak = 5;
  for (const int process : descendants_of(ancestor))
    std::ofstream(fmt::format("/proc/{}/clear_refs", process)) << reset_peak;
}

std::int64_t memory_file_bytes(int first_descriptor) {
  BytesByFile sizes;
  note_memory_files(getpid(), first_descriptor, sizes);
  return sum_of(sizes);
}

}  // namespace mazebench::bench
