#include "mazebench/common/scratch_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <mutex>

#include "mazebench/common/hash.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::inline common {
namespace fs = std::filesystem;

std::string on_this_host(std::string_view prefix) {
  utsname names{};
  uname(&names);
  return fmt::format("{}{}-", prefix, Hash().add(std::string_view(names.nodename)).hex().substr(0, 8));
}

void remove_abandoned(const fs::path& parent, std::string_view prefix) {
  std::error_code ignored;
  for (fs::directory_iterator entry(parent, ignored); entry != fs::directory_iterator();
       entry.increment(ignored)) {
    if (!entry->path().filename().string().starts_with(prefix)) continue;
    const int descriptor = open(entry->path().c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0) continue;
    struct stat facts{};
    if (fstat(descriptor, &facts) == 0 && facts.st_uid == geteuid() &&
        flock(descriptor, LOCK_SH | LOCK_NB) == 0)
      fs::remove_all(entry->path(), ignored);
    close(descriptor);
  }
}

bool hold(int descriptor, const fs::path& path) {
  // On a file system without locks, remove_abandoned gets none either, and so leaves everything.
  while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
  }
  return access(path.c_str(), F_OK) == 0;
}

ScratchFolder::ScratchFolder() {
  const std::string prefix = on_this_host("mazebench-scratch-");
  const char* chosen = std::getenv("TMPDIR");
  const fs::path parent = fs::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
  static std::once_flag swept;
  std::call_once(swept, remove_abandoned, parent, prefix);
  while (true) {
    std::string name = (parent / prefix).string() + "XXXXXX";
    const bool is_made = mkdtemp(name.data()) != nullptr;
    lock_ = is_made ? open(name.c_str(), O_RDONLY | O_CLOEXEC) : -1;
    if (lock_ < 0 && (!is_made || errno != ENOENT)) {
      throw std::runtime_error(
          fmt::format("{}: cannot make a temporary folder there: {}; TMPDIR chooses another place",
                      parent.string(), std::strerror(errno)));
    }
    path_ = name;
    if (lock_ >= 0 && hold(lock_, path_)) return;
    close(lock_);
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
  close(lock_);
}

}  // namespace mazebench::inline common
