#include "mazebench/bench/system/signals.hpp"

#include <atomic>
#include <csignal>

#include "mazebench/bench/system/descriptor.hpp"

namespace mazebench::bench {

StopToken catch_interrupts() {
  static std::atomic<bool> interrupted = false;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup's choice stands.
    if (std::signal(signal, [](int) { interrupted = true; }) == SIG_IGN && signal == SIGHUP)
      std::signal(signal, SIG_IGN);
  }
  return StopToken(interrupted);
}

void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) != stream)
      throw_system_error("cannot open /dev/null");
  }
}

// Unlike an ignored signal, a handler is not passed on to other programs.
void survive_broken_pipes() {
  std::signal(SIGPIPE, [](int) {});
}

}  // namespace mazebench::bench
