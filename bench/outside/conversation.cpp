#include "mazebench/bench/outside/conversation.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>

#include "mazebench/bench/measure/environment.hpp"
#include "mazebench/bench/system/child_process.hpp"
#include "mazebench/bench/system/processor_time.hpp"
#include "mazebench/bench/trial/status.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

using Seconds = std::chrono::duration<double>;

// A program that has used no processor for so long is waiting for something.
constexpr Seconds idle_time(0.5);
// Where there is no time-out, it may do so for this long.
constexpr Seconds most_idle_time(20);
// Besides a path, with room for many counters.
constexpr std::size_t most_other_bytes = 1 << 20;

}  // namespace

// It is forked and not spawned, since only then does it get all of a pinned case's processors.
Conversation::Conversation(const Command& command, int threads, bool shows_errors)
    : shows_errors_(shows_errors), buffer_(1 << 16) {
  const std::string executable = command.executable();
  const std::vector<std::string> environment = program_environment(threads);
  const std::vector<char*> arguments = c_strings(command.words);
  const std::vector<char*> variables = c_strings(environment);
  Pipe in;
  Pipe out;
  Pipe errors;
  std::signal(SIGPIPE, SIG_IGN);
  id_ = fork();
  if (id_ < 0) throw_system_error("cannot start a process");
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
    dup2(in.from.get(), STDIN_FILENO);
    dup2(out.to.get(), STDOUT_FILENO);
    dup2(errors.to.get(), STDERR_FILENO);
    if (chdir(command.folder.c_str()) == 0) execve(executable.c_str(), arguments.data(), variables.data());
    const bool is_script = errno == ENOEXEC || errno == ENOENT;
    dprintf(STDERR_FILENO, "cannot run it: %m%s\n",
            is_script ? "; a script needs a #! line that names its interpreter" : "");
    _exit(127);
  }
  input_ = std::move(in.to);
  output_ = std::move(out.from);
  errors_ = std::move(errors.from);
  // A program that never reads must not be able to block us.
  fcntl(input_.get(), F_SETFL, O_NONBLOCK);
}

Conversation::~Conversation() {
  input_ = {};
  has_ended(100);
}

void Conversation::ask(std::string_view request, double seconds, std::size_t most_path_bytes) {
  if (const std::string_view unasked = trim({buffer_.data() + taken_, filled_ - taken_}); !unasked.empty()) {
    throw SolverFault(Status::crashed,
                      fmt::format("it wrote {} where nothing was expected until the next request",
                                  in_quotes(unasked.substr(0, unasked.find('\n')))));
  }
  taken_ = filled_ = bytes_read_ = 0;
  busy_at_ = asked_at_ = Clock::now();
  seconds_ = seconds;
  most_path_bytes_ = most_path_bytes;
  for (bool has_begun = false; !request.empty(); has_begun = true) {
    // A long list of goals does not fit in the pipe at once.
    pollfd room{input_.get(), POLLOUT, 0};
    if (has_begun) poll(&room, 1, static_cast<int>(std::min(1000 * seconds, 1e9)));
    const ssize_t written = write(input_.get(), request.data(), request.size());
    if (written < 0 && errno == EAGAIN)
      throw SolverFault(Status::crashed,
                        has_begun ? "it does not read its input" : "it answers without reading its input");
    // If it has ended, the wait for its answer tells how.
    if (written < 0) return;
    request.remove_prefix(written);
  }
}

std::string_view Conversation::next_line() {
  for (std::size_t scanned = taken_;;) {
    const auto* end =
        static_cast<const char*>(std::memchr(buffer_.data() + scanned, '\n', filled_ - scanned));
    if (end != nullptr) {
      const std::string_view line = trim({buffer_.data() + taken_, end});
      scanned = taken_ = end + 1 - buffer_.data();
      if (!line.empty()) return line;
      continue;
    }
    if (taken_ > 0) std::memmove(buffer_.data(), buffer_.data() + taken_, filled_ - taken_);
    scanned = filled_ -= std::exchange(taken_, 0);
    make_room();
    wait_for_output();
    const ssize_t count = read(output_.get(), buffer_.data() + filled_, buffer_.size() - filled_);
    if (count == 0) fail_for_end();
    filled_ += std::max<ssize_t>(count, 0);
    bytes_read_ += std::max<ssize_t>(count, 0);
  }
}

// The buffer begins with the unfinished line.
void Conversation::make_room() {
  const std::string_view begun(buffer_.data(), std::min<std::size_t>(filled_, 20));
  const bool is_path = most_path_bytes_ > 0 && trim(begun).starts_with("path");
  const std::size_t most_bytes = most_other_bytes + (is_path ? most_path_bytes_ : 0);
  if (bytes_read_ > most_bytes) {
    const std::string limit = format_bytes(static_cast<double>(most_bytes));
    throw SolverFault(Status::crashed,
                      is_path ? "its path is past the limit of " + limit
                              : fmt::format("it floods its output: over {} without an answer, last {}", limit,
                                            in_quotes({buffer_.data(), 20})));
  }
  if (filled_ == buffer_.size()) buffer_.resize(std::min(2 * filled_, most_bytes + 1));
}

void Conversation::wait_for_output() {
  constexpr int glance_ms = 50;
  while (true) {
    const double left = seconds_ - Seconds(Clock::now() - asked_at_).count();
    if (left <= 0) {
      const bool is_idle = Clock::now() - busy_at_ > std::min(idle_time, Seconds(seconds_ / 2));
      throw SolverFault(
          Status::timeout,
          with_errors(fmt::format("passed the time-out of {} s{}", seconds_,
                                  is_idle ? ", idle: it hangs, or did not flush its output" : "")));
    }
    std::array<pollfd, 2> watched{{{output_.get(), POLLIN, 0}, {errors_.get(), POLLIN, 0}}};
    const int ready = poll(watched.data(), 2, static_cast<int>(std::min<double>(glance_ms, 1e3 * left + 1)));
    if (watched[1].revents != 0) read_errors();
    if (watched[0].revents != 0) return;
    if (ready > 0) busy_at_ = Clock::now();
    if (ready <= 0) check_silence();
  }
}

void Conversation::check_silence() {
  // A child of its own may still hold the pipe open.
  if (has_ended(0)) {
    pollfd output{output_.get(), POLLIN, 0};
    if (poll(&output, 1, 0) <= 0) fail_for_end();
    return;
  }
  const double used = descendants_seconds();
  if (used - std::exchange(busy_seconds_, used) > 1e-3) busy_at_ = Clock::now();
  if (Clock::now() - busy_at_ > idle_time && only_waits_for_input(id_, input_.get())) {
    throw SolverFault(
        Status::timeout,
        "it waits for input, and its last line has not arrived: it must end each line, and flush its output");
  }
  if (std::isinf(seconds_) && Clock::now() - busy_at_ > most_idle_time) {
    throw SolverFault(
        Status::timeout,
        fmt::format("it was idle for {} s: it hangs, or did not flush its output", most_idle_time.count()));
  }
}

void Conversation::read_errors() {
  constexpr std::size_t kept = 2000;
  std::array<char, 1 << 14> chunk;
  const ssize_t count = read(errors_.get(), chunk.data(), chunk.size());
  if (count == 0) errors_ = {};
  if (count <= 0) return;
  if (shows_errors_) std::fwrite(chunk.data(), 1, count, stderr);
  error_tail_.append(chunk.data(), count);
  error_tail_.erase(0, error_tail_.size() - std::min(error_tail_.size(), kept));
}

bool Conversation::has_ended(int milliseconds) {
  const Clock::time_point give_up = Clock::now() + std::chrono::milliseconds(milliseconds);
  while (true) {
    if (id_ != 0 && waitpid(id_, &wait_status_, WNOHANG) == id_) id_ = 0;
    pollfd errors{errors_.get(), POLLIN, 0};
    const bool has_more = poll(&errors, 1, 0) > 0;
    if (has_more) read_errors();
    if (Clock::now() >= give_up || (id_ == 0 && !has_more)) return id_ == 0;
    if (!has_more) usleep(200);
  }
}

void Conversation::fail_for_end() {
  std::string reason = "it closed its output";
  if (has_ended(80)) {
    reason = WIFEXITED(wait_status_) ? fmt::format("it ended with exit status {}", WEXITSTATUS(wait_status_))
                                     : death_by(WTERMSIG(wait_status_));
  }
  if (filled_ > 0) reason += " within the line " + in_quotes({buffer_.data(), filled_});
  throw SolverFault(Status::crashed, with_errors(reason));
}

std::string Conversation::with_errors(const std::string& reason) const {
  constexpr std::size_t shown = 200;
  std::string words = fmt::format("{}", fmt::join(split_words(error_tail_, " \t\r\n"), " "));
  if (words.size() > shown) words = "..." + words.substr(words.size() - shown);
  std::replace_if(words.begin(), words.end(), [](unsigned char c) { return c < ' ' || c == 127; }, '?');
  return words.empty() ? reason : fmt::format("{}; its standard error ends '{}'", reason, words);
}

}  // namespace mazebench::bench
