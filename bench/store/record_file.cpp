#include "mazebench/bench/store/record_file.hpp"

#include <sys/file.h>
#include <sys/stat.h>

#include "mazebench/bench/system/log.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

// The lock is on the record, because network file systems lock only files that are open for writing.
Descriptor open_locked(const fs::path& path) {
  const std::string folder = path.parent_path().string();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error == std::errc::no_space_on_device)
    throw std::system_error(error, folder + ": cannot make the folder");
  if (error) fail("{}: cannot make the folder: {}", folder, error.message());
  Descriptor file(open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666),
                  path.string() + ": cannot write it");
  // A run that was just killed may hold its lock a moment longer.
  for (int tries = 0; flock(file.get(), LOCK_EX | LOCK_NB) != 0; ++tries) {
    if (errno != EWOULDBLOCK) {
      log_warning(folder + ": this file system has no locks; keep other runs out of the folder");
      break;
    }
    if (tries == 20) fail("{}: another mazebench is writing to this folder", folder);
    usleep(10'000);
  }
  return file;
}

void copy_bytes(const Descriptor& from, const Descriptor& to, const std::string& what) {
  std::string chunk(1 << 20, '\0');
  for (off_t at = 0;;) {
    const ssize_t count = pread(from.get(), chunk.data(), chunk.size(), at);
    if (count < 0) throw_system_error(what);
    if (count == 0) return;
    to.write_all({chunk.data(), static_cast<std::size_t>(count)}, what);
    at += count;
  }
}

fs::path unused_name(const fs::path& path, std::string_view label) {
  for (int number = 1;; ++number) {
    if (fs::path name = fmt::format("{}.{}-{}", path.string(), label, number); !fs::exists(name)) return name;
  }
}

}  // namespace

RecordFile::RecordFile(fs::path path) : path_(std::move(path)), file_(open_locked(path_)) {}

void RecordFile::keep_only(std::uintmax_t bytes) {
  if (ftruncate(file_.get(), static_cast<off_t>(bytes)) != 0)
    throw_system_error(path_.string() + ": cannot write it");
  bytes_ = bytes;
  if (char last = 0;
      bytes > 0 && pread(file_.get(), &last, 1, static_cast<off_t>(bytes) - 1) == 1 && last != '\n')
    append("\n");
}

void RecordFile::append(std::string_view lines) {
  file_.write_all(lines, path_.string() + ": cannot write it (the same command resumes the run)");
  bytes_ += lines.size();
  // Only a power cut can lose rows that are not synced, and then at most a few seconds of them.
  if (std::chrono::steady_clock::now() - last_sync_ > std::chrono::seconds(2)) sync();
}

void RecordFile::sync() {
  if (fdatasync(file_.get()) != 0)
    throw_system_error(path_.string() + ": cannot write it (the same command resumes the run)");
  last_sync_ = std::chrono::steady_clock::now();
}

bool RecordFile::restore() {
  struct stat ours{};
  struct stat named{};
  if (fstat(file_.get(), &ours) != 0)
    throw_system_error(path_.string() + ": it is gone (the same command resumes the run)");
  const bool is_there = stat(path_.c_str(), &named) == 0;
  if (is_there && named.st_dev == ours.st_dev && named.st_ino == ours.st_ino) {
    if (std::cmp_equal(ours.st_size, bytes_)) return false;
    throw std::runtime_error(
        path_.string() + ": another program has written to it; the same command measures what it now lacks");
  }
  const fs::path copy = unused_name(path_, "kept");
  Descriptor restored = open_locked(copy);
  copy_bytes(file_, restored, copy.string() + ": cannot write it");
  fdatasync(restored.get());
  if (is_there) {
    const Descriptor stranger(open(path_.c_str(), O_RDONLY | O_CLOEXEC), path_.string() + ": cannot read it");
    if (flock(stranger.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK)
      throw std::runtime_error(
          fmt::format("{}: another mazebench has taken its place; this run's rows are in {}", path_.string(),
                      copy.string()));
    const fs::path aside = unused_name(path_, "replaced");
    fs::rename(path_, aside);
    log_warning(
        fmt::format("{} was replaced during the run; all rows are back in it, and the other file is now {}",
                    path_.string(), aside.string()));
  } else {
    log_warning(path_.string() + " was removed during the run; all rows are back in it");
  }
  fs::rename(copy, path_);
  file_ = std::move(restored);
  return true;
}

}  // namespace mazebench::bench
