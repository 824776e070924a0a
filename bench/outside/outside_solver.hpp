// Makes a Solver of an outside program.
#pragma once

#include "mazebench/bench/measure/limits.hpp"
#include "mazebench/bench/outside/conversation.hpp"
#include "mazebench/bench/outside/pipe_cost.hpp"
#include "mazebench/bench/outside/program_code.hpp"
#include "mazebench/bench/outside/protocol.hpp"

namespace mazebench {

// What a catalog would say of it. It has no `prepare`: a trial takes that from OutsideLauncher.
SolverInfo declare_program(const std::string& name, const Promises& promises);

// Says what it is about to run, and starts the program once to hear its greeting. `code` gets what it was
// running then. Throws InputError.
SolverInfo ask_program(const Command& command, const Limits& limits, CodeFiles* code = nullptr);

// Starts a process for each preparation.
class OutsideLauncher {
 public:
  // The grid is written to `map_file`.
  OutsideLauncher(Command command, const Limits& limits, std::filesystem::path map_file, bool shows_errors);

  // For Trial::launch.
  Preparation operator()(const Setup& setup);

  // Call it while no program runs.
  void measure_pipe() { pipe_ = PipeCost::measure(); }
  // The part of the last search that went to carrying and reading its answer.
  double pipe_seconds() const { return pipe_.seconds_for(answer_bytes_) + parsing_s_; }

 private:
  class OutsideSolver;

  Command command_;
  Limits limits_;
  std::filesystem::path map_file_;
  bool shows_errors_;
  PipeCost pipe_;
  std::size_t answer_bytes_ = 0;
  double parsing_s_ = 0;
};

}  // namespace mazebench
