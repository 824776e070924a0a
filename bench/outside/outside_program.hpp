// An outside program as the subject of a measurement.
#pragma once

#include "mazebench/bench/measure/subject.hpp"
#include "mazebench/bench/outside/command.hpp"
#include "mazebench/bench/outside/program_code.hpp"

namespace mazebench::bench {

inline constexpr std::string_view outside_worker_flag = "--worker-for";  // and then NAME=COMMAND

class OutsideProgram final : public Subject {
 public:
  explicit OutsideProgram(Command command) : command_(std::move(command)) {}

  const std::string& name() const override { return command_.name; }
  std::vector<std::string> flags() const override { return {"--program", command_.text()}; }
  std::vector<std::string> worker_arguments() const override {
    return {std::string(outside_worker_flag), command_.text()};
  }
  std::unique_ptr<Oversight> oversee(Channel& channel) override;
  CodeFiles code_seen() const override { return code_; }

 private:
  Command command_;
  CodeFiles code_;
};

// As run_worker.
[[noreturn]] void run_outside_worker(std::string_view program);

}  // namespace mazebench::bench
