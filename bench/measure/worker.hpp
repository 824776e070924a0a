// The process in which a solver is measured.
#pragma once

#include "mazebench/bench/measure/subject.hpp"

namespace mazebench::bench {

// Does the job in the channel that the harness passed down, and ends the process.
[[noreturn]] void run_worker(std::string_view solver, const std::vector<SolverInfo>& catalog);

// Its two halves, for other subjects. The signal comes when the harness dies.
Channel& begin_work(int signal);
[[noreturn]] void work(const SolverChoice& choice, Guest& guest);

}  // namespace mazebench::bench
