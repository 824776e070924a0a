#include "mazebench/bench/system/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>

#include "mazebench/bench/system/process_tree.hpp"

namespace mazebench::bench {
namespace {

void end_with_parent(int parent) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) end_descendants_on(signal);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) _exit(1);
}

[[noreturn]] void work_for_parent(int parent, const std::function<std::string()>& work,
                                  const Descriptor& output) {
  end_with_parent(parent);
  try {
    output.write_all(work(), "cannot answer");
  } catch (const std::exception& error) {
    dprintf(output.get(), "%s", error.what());
    _exit(1);
  }
  _exit(0);
}

}  // namespace

ChildProcess::ChildProcess(const std::string& program, const std::vector<std::string>& arguments,
                           const std::vector<int>& descriptors,
                           const std::optional<std::vector<std::string>>& environment) {
  Pipe pipe;
  output_ = std::move(pipe.from);
  const Descriptor& input = pipe.to;

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, input.get(), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // Copies with high numbers cannot be overwritten on the way.
  std::vector<Descriptor> copies;
  for (const int descriptor : descriptors) {
    copies.emplace_back(fcntl(descriptor, F_DUPFD_CLOEXEC, 16), "cannot copy a descriptor");
    posix_spawn_file_actions_adddup2(&actions, copies.back().get(),
                                     STDERR_FILENO + static_cast<int>(copies.size()));
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id_, program.c_str(), &actions, &attributes, c_strings(arguments).data(),
                                 environment ? c_strings(*environment).data() : environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + program);
#ifdef SYS_pidfd_open
  if (const auto watcher = syscall(SYS_pidfd_open, id_, 0); watcher >= 0)
    exit_ = Descriptor(static_cast<int>(watcher), "pidfd");
#endif
}

bool ChildProcess::read_output(int milliseconds) {
  pollfd watch{output_.get(), POLLIN, 0};
  // Once the pipe is closed, the exit is moments away. A kernel without pidfd_open leaves us to guess.
  if (output_.get() < 0 && exit_.get() >= 0) watch.fd = exit_.get();
  if (poll(&watch, 1, watch.fd < 0 ? 0 : milliseconds) <= 0 || output_.get() < 0) {
    if (watch.fd < 0) usleep(100);
    return false;
  }
  std::array<char, 1 << 14> chunk{};
  const ssize_t count = read(output_.get(), chunk.data(), chunk.size());
  if (count == 0) output_ = {};
  if (count <= 0) return false;
  output_bytes_ += count;
  if (output_tail_.size() > 2 * tail_bytes_) output_tail_.erase(0, tail_bytes_);
  output_tail_.append(chunk.data(), count);
  return true;
}

std::optional<int> ChildProcess::wait_for(int milliseconds) {
  read_output(milliseconds);
  // Leaving the child unreaped keeps its group's number safe to signal.
  siginfo_t info{};
  if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
    throw_system_error("cannot wait for a child");
  if (info.si_pid == 0) return std::nullopt;
  kill();
  while (read_output(0)) {
  }
  return info.si_code == CLD_EXITED ? W_EXITCODE(info.si_status, 0) : W_EXITCODE(0, info.si_status);
}

bool ChildProcess::was_stopped() const {
  siginfo_t info{};
  return id_ != 0 && waitid(P_PID, id_, &info, WSTOPPED | WCONTINUED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid != 0;
}

void ChildProcess::kill() {
  if (id_ == 0) return;
  ::kill(-id_, SIGKILL);
  ::kill(id_, SIGKILL);
  waitpid(std::exchange(id_, 0), nullptr, 0);
}

std::string in_forked_process(const std::function<std::string()>& work) {
  Pipe pipe;
  const int parent = getpid();
  const int child = fork();
  if (child < 0) throw_system_error("cannot start a process");
  if (child == 0) work_for_parent(parent, work, pipe.to);
  pipe.to = {};
  std::string text;
  std::array<char, 1 << 12> chunk{};
  for (ssize_t count = 0;
       (count = TEMP_FAILURE_RETRY(read(pipe.from.get(), chunk.data(), chunk.size()))) > 0;)
    text.append(chunk.data(), count);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  if (WIFSIGNALED(status)) throw std::runtime_error("its parent " + death_by(WTERMSIG(status)));
  if (WEXITSTATUS(status) != 0) throw std::runtime_error(text);
  return text;
}

void continue_under_guard() {
  const int parent = getpid();
  adopt_orphans();
  const int child = fork();
  if (child < 0) throw_system_error("cannot start a process");
  if (child == 0) return end_with_parent(parent);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) end_descendants_on(signal);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  end_descendants();
  _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

std::string death_by(int signal) {
  return "died of signal " + std::to_string(signal) + " (" + strsignal(signal) + ")";
}

std::vector<std::string> own_environment() {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  return variables;
}

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = const_cast<char*>(strings[i].c_str());
  return pointers;
}

}  // namespace mazebench::bench
