// The commands, after their flags are parsed. Each returns the exit status, and throws InputError for bad
// input.
#pragma once

#include "mazebench/bench/program_build.hpp"
#include "mazebench/bench/run/slurm.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/grid/writers/picture.hpp"

namespace mazebench::bench {

struct Program {
  std::string name;  // as it was started
  const Catalog& catalog;
  std::filesystem::path data_folder;
  ProgramBuild build;
};

// A maze file with the flags that say how to read it.
struct MazeInput {
  std::string file;
  ReadOptions reading{.note = log_info};
  WantedEnds ends;
  Moves moves = Moves::four;
  StepCostRule step_cost = StepCostRule::enter;
};

int list_command(const Program& program, std::string_view what, bool as_json);

struct GenerateOptions {
  std::string generator;
  Point size;
  std::uint64_t seed = 1;
  std::optional<std::size_t> queries;
  std::string output;
};
int generate_command(const Program& program, const GenerateOptions& options);

struct SolveOptions {
  MazeInput input;
  std::string solver;
  std::optional<Command> program;
  int threads = 0;  // 0 for all cores
  std::int64_t stack_limit = default_stack_limit;
  std::optional<TaskKind> task;
  std::string picture;
  Colouring colouring = Colouring::order;
  std::string field_file;
  std::string trace_file;
  bool as_json = false;
};
int solve_command(const Program& program, SolveOptions options);

int convert_command(const MazeInput& input, const std::string& output);

struct RunOptions {
  std::string sweep;
  Settings flags;
  bool dry_run = false;
  SlurmRequest slurm;
};
int run_command(const Program& program, const RunOptions& options);

int merge_command(const std::vector<std::string>& inputs, const std::string& output);

struct CheckOptions {
  std::string solver;
  std::optional<Command> program;
  std::uint64_t seed = 1;
  double timeout_s = 10;
  double stress_s = 5;
};
int check_command(const Program& program, const CheckOptions& options);

// For `bundle`, as JSON: the folder's sweep with today's paths, the files that it reads, the code that has
// changed since, the names of the built-in solvers and generators, and the environment file. Throws
// InputError if a file is not the one that was measured.
void print_inputs(const Program& program, const std::filesystem::path& folder);

// Hands `report`, `plot`, `table`, `compare` or `bundle` with its arguments to the Python package.
[[noreturn]] void analysis_command(const Program& program, const std::vector<std::string>& arguments);

}  // namespace mazebench::bench
