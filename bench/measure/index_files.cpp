#include "mazebench/bench/measure/index_files.hpp"

#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "mazebench/common/hash.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;

std::vector<fs::path> IndexFiles::names() const {
  std::vector<fs::path> names;
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder(), gone)) {
    if (fs::is_regular_file(entry.symlink_status(gone)))
      names.push_back(entry.path().lexically_relative(folder()));
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::int64_t IndexFiles::bytes() const {
  std::uintmax_t sum = 0;
  for (const fs::path& name : names()) sum += fs::file_size(folder() / name);
  return static_cast<std::int64_t>(sum);
}

bool IndexFiles::are_plain() const {
  const auto is_plain = [](const fs::directory_entry& entry) {
    const fs::file_status status = entry.symlink_status();
    if (fs::is_directory(status)) return !fs::is_empty(entry);
    return fs::is_regular_file(status) && (status.permissions() & fs::perms::owner_exec) == fs::perms::none;
  };
  return std::all_of(fs::recursive_directory_iterator(folder()), {}, is_plain);
}

std::uint64_t IndexFiles::stamp() const {
  Hash hash;
  for (const fs::path& name : names()) {
    struct stat facts{};
    stat((folder() / name).c_str(), &facts);
    // Unlike the time of the last write, the time of the last change cannot be set back.
    hash.add(name.string()).add(facts.st_size).add(facts.st_ctim.tv_sec).add(facts.st_ctim.tv_nsec);
  }
  return hash.value();
}

void IndexFiles::require_room() const {
  const auto refuse = [&](std::string_view cause) {
    throw std::runtime_error(
        fmt::format("{}: no room for an index: {}", folder().parent_path().string(), cause));
  };
  rlimit largest{};
  getrlimit(RLIMIT_FSIZE, &largest);
  for (const fs::path& name : names()) {
    if (fs::file_size(folder() / name) >= largest.rlim_cur)
      refuse("it has reached the limit that ulimit -f sets");
  }
  // Only a write meets a quota as well as a full disk.
  const fs::path trial = folder() / "room-left";
  const std::string block(std::min<rlim_t>(largest.rlim_cur, 1 << 16), '\0');
  const bool fits = static_cast<bool>(std::ofstream(trial) << block << std::flush);
  const int cause = errno;
  fs::remove(trial);
  if (!fits) refuse(fmt::format("{}; TMPDIR chooses another place", std::strerror(cause)));
}

}  // namespace mazebench::bench
