// Keeping this process alive long enough to finish its files: through Ctrl-C, and without its streams.
#pragma once

namespace mazebench {

// Unwinds to the command line after Ctrl-C, so that files are finished on the way.
struct Interrupted {
  static constexpr int exit_status = 130;
};

// From here on, SIGINT, SIGTERM and SIGHUP only set a flag.
void catch_interrupts();
bool is_interrupted();
void throw_if_interrupted();

// A standard stream that is closed gets /dev/null. Else the next file to be opened would take its number.
void fill_closed_streams();
// From here on, writing to a pipe that nobody reads fails, and does not end the process.
void survive_broken_pipes();

}  // namespace mazebench
