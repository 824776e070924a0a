// Watching one worker to its end, and telling its solver's faults from those of its surroundings.
#pragma once

#include "mazebench/bench/measure/supervisor.hpp"
#include "mazebench/bench/system/child_process.hpp"

namespace mazebench::bench {

struct Ending {
  enum class Cause : std::uint8_t {
    own,
    paused,  // the worker, the harness or the machine stood still
    killed,  // by a signal that usually comes from outside
  };

  // After a kill, what holds if that happens every time.
  Verdict verdict;
  Cause cause = Cause::own;
  Hindrance hindrance{};
};

// Holds it to the limits. Throws Interrupted.
Ending watch(Channel& channel, ChildProcess& worker, Oversight& oversight, const RunContext& context);

// Of its output, in quotes.
std::string last_line(const ChildProcess& worker);

}  // namespace mazebench::bench
