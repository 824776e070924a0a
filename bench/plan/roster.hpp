// What a run knows of its solvers, whether they are this program's or another build's.
#pragma once

#include "mazebench/bench/measure/subject.hpp"
#include "mazebench/bench/outside/program_files.hpp"
#include "mazebench/bench/plan/sweep.hpp"
#include "mazebench/bench/program_build.hpp"
#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/system/program_file.hpp"

namespace mazebench::bench {

// A program that is started with it, and then specs, prints describe_offer().
inline constexpr std::string_view describe_flag = "--describe";

// This program's build and solvers, for the program that runs them. A spec that it refuses has an `error`.
Json describe_offer(const std::vector<std::string>& specs, const Catalog& catalog, const ProgramBuild& build);

// Every parameter's value, by name.
Json describe_parameters(const std::vector<Parameter>& declared, std::string_view spec);
// Those in the name of an outside program or of a stored generator.
Json written_parameters(std::string_view label);

class Roster {
 public:
  struct Entry {
    std::unique_ptr<Subject> subject;
    const ProgramFile* program;
    SolverInfo info;  // its declarations, without code
    double bound;
    Json described;       // as the manifest holds it
    WatchedFiles code{};  // what of it is not held open
  };

  // Completes the sweep's solvers: a build for which it names none gets all those that the build has too.
  // Unless it `may_start` other programs, it has to guess at their promises. Throws InputError.
  Roster(Sweep& sweep, const Catalog& catalog, bool may_start);

  // By the name that rows have.
  const Entry& at(const std::string& solver) const { return entries_.at(solver); }
  // Of the program that has the solver, with its libraries.
  std::string code_hash(const Entry& entry) const;
  // By label.
  const Json& builds() const { return builds_; }
  // The outside programs, by name.
  const Json& programs() const { return outside_programs_; }

 private:
  Entry& add(const std::string& spec, const std::string& label, const ProgramFile* program, Json described);
  void add_build(const OtherBuild& build, const std::vector<std::string>& own_specs, Sweep& sweep,
                 const Catalog& catalog);
  void add_outside(const Command& command, const Limits& limits);

  bool may_start_;
  Moves moves_;
  std::map<std::string, ProgramFile> programs_;
  std::map<const ProgramFile*, std::string> code_hashes_;
  std::map<std::string, Entry> entries_;
  Json builds_ = Json::object();
  Json outside_programs_ = Json::object();
};

}  // namespace mazebench::bench
