// What is measured: a solver of a mazebench program, or an outside program. The defaults are the former's.
#pragma once

#include <filesystem>
#include <memory>
#include <set>

#include "mazebench/bench/measure/channel.hpp"
#include "mazebench/bench/system/process_memory.hpp"
#include "mazebench/bench/system/program_file.hpp"

namespace mazebench::bench {

// The harness's part in one worker's life.
class Oversight {
 public:
  virtual ~Oversight() = default;

  // The worker judges a stage that ends. The harness waits so much longer, for its checking of the path.
  virtual double grace_s() const { return 0.1; }
  // What counts of the memory of the worker's descendants.
  virtual std::int64_t children_bytes(int worker) const { return descendants_bytes(worker); }
  virtual bool is_stopped(int /*worker*/) const { return false; }
  // Every few milliseconds, and then once.
  virtual void look_at(int /*worker*/) {}
  virtual void worker_ended() {}
};

// As the harness sees it.
class Subject {
 public:
  virtual ~Subject() = default;

  virtual const std::string& name() const = 0;
  // Those besides its name with which a command finds it.
  virtual std::vector<std::string> flags() const { return {}; }
  // This name stays on the running program, even if the file is rebuilt during the sweep.
  virtual std::string worker_file() const { return "/proc/self/exe"; }
  virtual std::vector<std::string> worker_arguments() const = 0;
  // Before a worker starts on that channel.
  virtual std::unique_ptr<Oversight> oversee(Channel&) { return std::make_unique<Oversight>(); }
  // The files that its workers were seen to run, besides their own.
  virtual std::set<std::filesystem::path> code_seen() const { return {}; }
};

class CatalogSolver final : public Subject {
 public:
  // The program is null for this one.
  explicit CatalogSolver(std::string spec, const ProgramFile* program = nullptr)
      : spec_(std::move(spec)), program_(program) {}

  const std::string& name() const override { return spec_; }
  std::string worker_file() const override {
    return program_ != nullptr ? program_->name_to_start() : Subject::worker_file();
  }
  std::vector<std::string> worker_arguments() const override { return {std::string(worker_flag), spec_}; }

 private:
  std::string spec_;
  const ProgramFile* program_;
};

// As its worker sees it.
class Guest {
 public:
  virtual ~Guest() = default;

  // If not, the worker's own memory and processor time are the harness's, and no teardown is timed.
  virtual bool runs_in_worker() const { return true; }
  virtual Launch launch() { return {}; }
  virtual void before_timing() {}
  // The part of the last search that went to carrying and reading its answer.
  virtual double pipe_seconds() const { return 0; }
};

}  // namespace mazebench::bench
