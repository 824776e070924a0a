// Makes a Solver of an outside program.
#pragma once

#include "mazebench/bench/measure/subject.hpp"
#include "mazebench/bench/outside/conversation.hpp"
#include "mazebench/bench/outside/pipe_cost.hpp"
#include "mazebench/bench/outside/program_code.hpp"
#include "mazebench/bench/outside/protocol.hpp"

namespace mazebench::bench {

// What a catalog would say of it, under its name without parameters. It has no `prepare`: a trial takes that
// from OutsideLauncher.
SolverInfo declare_program(const std::string& name, const Promises& promises);

// Says what it is about to run, and starts the program once to hear its greeting. `code` gets what it was
// running then. Throws InputError.
SolverInfo ask_program(const Command& command, const Limits& limits, CodeFiles* code = nullptr);

// Starts a process for each preparation.
class OutsideLauncher final : public Guest {
 public:
  // The grid is written to `map_file`.
  OutsideLauncher(Command command, const Limits& limits, std::filesystem::path map_file, bool shows_errors);

  bool runs_in_worker() const override { return false; }
  Launch launch() override {
    return [this](const Setup& setup) { return start(setup); };
  }
  void before_timing() override { pipe_ = PipeCost::measure(); }
  double pipe_seconds() const override { return pipe_.seconds_for(answer_bytes_) + parsing_s_; }

 private:
  class OutsideSolver;

  Preparation start(const Setup& setup);
  std::filesystem::path beside_map(const char* name) const { return map_file_.parent_path() / name; }

  Command command_;
  Limits limits_;
  std::filesystem::path map_file_;
  bool shows_errors_;
  PipeCost pipe_;
  std::size_t answer_bytes_ = 0;
  double parsing_s_ = 0;
};

}  // namespace mazebench::bench
