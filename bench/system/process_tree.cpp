#include "mazebench/bench/system/process_tree.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <span>
#include <utility>

#include "mazebench/bench/system/proc_files.hpp"

namespace mazebench::bench {
namespace {

void for_each_child(std::int64_t process, const NumberVisitor& visit) {
  const auto of_thread = [&](std::int64_t thread) {
    for_each_number_in(ProcPath("/proc/{}/task/{}/children", process, thread), visit);
  };
  for_each_numbered_entry(ProcPath("/proc/{}/task", process), std::ref(of_thread));
}

NumberVisitor appending_to(std::vector<int>& ids) {
  return [&ids](std::int64_t id) { ids.push_back(static_cast<int>(id)); };
}

std::vector<int> children_of(int process) {
  std::vector<int> children;
  for_each_child(process, appending_to(children));
  return children;
}

// Each child that dies leaves its own children to this process, for the next round. A signal may come in the
// middle of an allocation, so this makes none.
void end_descendants_except(std::span<const int> spared_children) {
  for (bool found = true; std::exchange(found, false);) {
    const auto end = [&](std::int64_t child) {
      if (std::find(spared_children.begin(), spared_children.end(), child) != spared_children.end()) return;
      if (kill(static_cast<int>(child), SIGKILL) != 0 && errno == EPERM) return;
      waitpid(static_cast<int>(child), nullptr, 0);
      found = true;
    };
    for_each_child(getpid(), std::ref(end));
  }
}

}  // namespace

std::vector<int> threads_of(int process) {
  std::vector<int> threads;
  for_each_numbered_entry(ProcPath("/proc/{}/task", process), appending_to(threads));
  return threads;
}

std::vector<int> tree_of(int process) {
  std::vector<int> tree{process};
  if (process == getpid() && !has_children()) return tree;
  for (std::size_t i = 0; i < tree.size(); ++i) for_each_child(tree[i], appending_to(tree));
  return tree;
}

std::vector<int> descendants_of(int process) {
  std::vector<int> tree = tree_of(process);
  tree.erase(tree.begin());
  return tree;
}

void adopt_orphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

NewDescendants::NewDescendants() : earlier_children_(children_of(getpid())) { adopt_orphans(); }

NewDescendants::~NewDescendants() { end_descendants_except(earlier_children_); }

void end_descendants() { end_descendants_except({}); }

void end_descendants_on(int signal) {
  adopt_orphans();
  std::signal(signal, [](int received) {
    end_descendants();
    std::signal(received, SIG_DFL);
    raise(received);
  });
}

bool only_waits_for_input(int process, int pipe) {
  struct stat ours{};
  fstat(pipe, &ours);
  bool reads_ours = false;
  for (const int member : tree_of(process)) {
    for (const int thread : threads_of(member)) {
      long call = -1;
      std::string first_argument;
      std::ifstream(fmt::format("/proc/{}/task/{}/syscall", member, thread)) >> call >> first_argument;
      if (call == SYS_wait4 || call == SYS_waitid) continue;
      if (call != SYS_read || first_argument != "0x0") return false;
      struct stat theirs{};
      reads_ours = reads_ours || (stat(fmt::format("/proc/{}/fd/0", member).c_str(), &theirs) == 0 &&
                                  theirs.st_ino == ours.st_ino);
    }
  }
  return reads_ours;
}

bool has_children() {
  siginfo_t info{};
  return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

bool has_stopped_descendant(int process) {
  const std::vector<int> descendants = descendants_of(process);
  return std::any_of(descendants.begin(), descendants.end(), [](int descendant) {
    const std::vector<std::string> fields = stat_fields(descendant);
    return !fields.empty() && fields[0] == "T";
  });
}

int own_thread_count() {
  static const int folder = open("/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  struct stat status{};
  // A folder has two links of its own, and one for each folder in it.
  return fstat(folder, &status) == 0 ? static_cast<int>(status.st_nlink) - 2 : 0;
}

}  // namespace mazebench::bench
