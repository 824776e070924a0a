// What a worker does with its solver: it times it, counts its memory, checks it or builds its index.
#pragma once

#include "mazebench/bench/measure/channel.hpp"
#include "mazebench/bench/measure/subject.hpp"
#include "mazebench/bench/trial/solver_thread.hpp"

namespace mazebench::bench {

// Does the channel's pass, on the solver's thread, and ends the process.
[[noreturn]] void do_pass(Channel& channel, const Trial& trial, const ThreadStacks& stacks, Guest& guest,
                          PerfEvents& events);

}  // namespace mazebench::bench
