#include "mazebench/bench/system/proc_files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <fstream>

#include "mazebench/bench/system/descriptor.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {

void for_each_numbered_entry(const ProcPath& folder, const NumberVisitor& visit) {
  const int opened = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (opened < 0) return;
  const Descriptor entries(opened, {});
  alignas(dirent64) std::array<char, 1024> chunk{};
  for (long size = 0; (size = syscall(SYS_getdents64, opened, chunk.data(), chunk.size())) > 0;) {
    for (long at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&chunk[at]);
      if (const auto number = to_integer(entry->d_name)) visit(*number);
      at += entry->d_reclen;
    }
  }
}

void for_each_number_in(const ProcPath& file, const NumberVisitor& visit) {
  const int opened = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (opened < 0) return;
  const Descriptor text(opened, {});
  std::array<char, 512> chunk{};
  // These files end in a blank or a line's end.
  constexpr std::int64_t none = -1;
  std::int64_t number = none;
  for (ssize_t size = 0; (size = read(opened, chunk.data(), chunk.size())) > 0;) {
    for (const char c : std::string_view(chunk.data(), size)) {
      if (c >= '0' && c <= '9') {
        number = 10 * std::max<std::int64_t>(number, 0) + (c - '0');
      } else if (number != none) {
        visit(std::exchange(number, none));
      }
    }
  }
}

std::vector<std::string> stat_fields(int process) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), line);
  // The name, in brackets, may hold blanks.
  const std::vector<std::string_view> fields =
      split_words(std::string_view(line).substr(line.rfind(')') + 1));
  return {fields.begin(), fields.end()};
}

}  // namespace mazebench::bench
