#include "mazebench/bench/system/program_file.hpp"

#include <fcntl.h>

#include <chrono>
#include <cstring>

#include "mazebench/bench/system/child_process.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {

ProgramFile::ProgramFile(const std::string& path) : path_(path) {
  if (access(path.c_str(), R_OK | X_OK) != 0) fail("cannot run it: {}", std::strerror(errno));
  file_ = Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), "cannot open " + path);
  if (fstat(file_.get(), &at_first_) != 0 || !S_ISREG(at_first_.st_mode))
    fail("cannot run it: it is no file");
}

std::string ProgramFile::name_to_start() const {
  struct stat now{};
  fstat(file_.get(), &now);
  if (now.st_size != at_first_.st_size || now.st_mtim.tv_sec != at_first_.st_mtim.tv_sec ||
      now.st_mtim.tv_nsec != at_first_.st_mtim.tv_nsec)
    throw std::runtime_error(path_ + ": the program changed during the run");
  return fmt::format("/proc/{}/fd/{}", getpid(), file_.get());
}

std::string ProgramFile::output_for(std::vector<std::string> arguments) const {
  constexpr std::chrono::seconds patience(30);
  constexpr std::size_t most_bytes = 16 << 20;
  arguments.insert(arguments.begin(), path_);
  try {
    ChildProcess child(name_to_start(), arguments);
    child.keep_output(most_bytes);
    for (const auto give_up = std::chrono::steady_clock::now() + patience; !child.wait_for(100);) {
      if (std::chrono::steady_clock::now() > give_up) fail("it did not answer within {} s", patience.count());
    }
    return child.output_tail();
  } catch (const std::system_error& error) {
    fail("cannot run it: {}", error.code().message());
  }
}

}  // namespace mazebench::bench
