#include <iostream>

#include "mazebench/bench/commands/outputs.hpp"
#include "mazebench/bench/commands/solution.hpp"
#include "mazebench/bench/commands/timeline.hpp"
#include "mazebench/bench/plan/spec_lists.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/child_process.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/verify/structure.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/grid/reading.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::bench {
namespace {

void check_outputs(const SolveOptions& options, std::size_t solvers) {
  if (solvers > 1 && (!options.trace_file.empty() || !options.field_file.empty()))
    fail("--trace and -o take one solver");
  if (solvers > Gallery::most_panels && !options.picture.empty())
    fail("--draw takes at most {} solvers", Gallery::most_panels);
  if (options.colouring == Colouring::thread && options.picture.empty()) fail("--colour needs --draw");
  if (!options.picture.empty()) Gallery::check_extension(options.picture);
  if (!options.trace_file.empty()) Timeline::check_extension(options.trace_file);
  if (!options.trace_file.empty() && options.trace_file == options.picture)
    fail("--draw and --trace name one file");
  if (!options.field_file.empty() &&
      (options.task != TaskKind::field || extension_of(options.field_file) != ".npy"))
    fail("-o saves a field, so it needs --task field and a name that ends in .npy");
  std::vector<std::filesystem::path> inputs = files_of_maze(options.input.file);
  if (options.program) {
    for (const auto& [word, file] : options.program->files()) inputs.push_back(file);
  }
  for (const std::string& output : {options.picture, options.field_file, options.trace_file}) {
    if (!output.empty()) require_replaceable(output, inputs);
  }
}

void save_outputs(Solution& solution, const SolveOptions& options, const Grid& grid, bool with_picture) {
  if (with_picture && !options.picture.empty()) solution.draw(options.picture);
  if (!options.field_file.empty()) {
    write_file(options.field_file, [&](std::ostream& out) {
      write_npy(out, grid, [&](Point cell) { return solution.field()[grid.index_of(cell)]; });
    });
  }
  if (!options.trace_file.empty()) solution.trace(options.trace_file);
}

}  // namespace

int solve_command(const Program& program, SolveOptions options) {
  const MazeInput& input = options.input;
  if (options.solver.empty()) options.solver = options.program ? options.program->name : "auto";
  if (options.program && options.solver != options.program->name)
    fail("--solver {} and --program {} name two solvers; give one", options.solver, options.program->name);
  if (options.program) continue_under_guard();
  std::optional<HeldMessages> held(std::in_place);
  const std::vector<SolverInfo> catalog = options.program
                                              ? std::vector{ask_program(*options.program, {.timeout_s = 60})}
                                              : program.catalog.solvers;
  const std::vector<std::string> specs = expand_specs(options.solver, catalog);
  std::vector<SolverChoice> choices;
  choices.reserve(specs.size());
  for (const std::string& spec : specs)
    choices.emplace_back(options.program ? spec_name(spec) : spec, catalog);
  options.input.ends.task = implied_task(options.task, input.ends);
  check_outputs(options, specs.size());
  Reading reading =
      as_long_phase("reading " + input.file, [&] { return Reading(input.file, input.reading); });
  const Maze& maze = reading.maze();
  const Endpoints ends = reading.choose_ends(input.ends);
  const GridProblem problem{maze.grid, input.moves, maze.costs, input.step_cost, input.ends.task, ends.goals};
  for (const SolverChoice& choice : choices) {
    const std::int64_t loops = choice.info().needs_no_loops ? count_loops(maze.grid, input.moves) : 0;
    if (const auto refusal = refusal_of(choice.info(), Needs::of(problem), loops))
      fail("{}: {}", input.file, *refusal);
  }
  held.reset();

  const bool is_alone = specs.size() == 1;
  std::optional<Gallery> gallery;
  if (!options.picture.empty() &&
      (!is_alone || extension_of(options.picture) == ".gif" || options.colouring == Colouring::thread))
    gallery.emplace(maze.grid, specs.size(), options.colouring);
  bool has_fault = false;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    options.solver = specs[i];
    Solution solution(options, choices[i], problem, ends);
    const auto& [status, reason] = solution.verdict();
    if (status == Status::skipped && is_alone) fail("{}: {}", input.file, reason);
    if (options.as_json) {
      solution.print_json(reading.notes());
    } else {
      if (i == 0) solution.print_problem(is_alone);
      if (!is_alone) std::cout << '\n';
      solution.print_outcome();
    }
    if (gallery) solution.draw(gallery->add_panel());
    if (status == Status::ok) save_outputs(solution, options, maze.grid, !gallery);
    has_fault |= status == Status::wrong || status == Status::crashed || status == Status::timeout;
  }
  if (gallery) gallery->write(options.picture);
  return has_fault ? 1 : 0;
}

}  // namespace mazebench::bench
