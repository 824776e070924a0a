#include "mazebench/bench/outside/outside_solver.hpp"

#include <fstream>

#include "mazebench/bench/system/child_process.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/shell_words.hpp"
#include "mazebench/bench/verify/walk.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/grid/maze_file.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::bench {
namespace {

// A line that breaks the protocol is the program's fault, where InputError would mean that it declines.
auto blaming_program(const auto& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw SolverFault(Status::crashed, error.what());
  }
}

// The file goes, so that it cannot pass for the next answer too.
DistanceField take_field(const std::filesystem::path& file, std::size_t cells) {
  std::error_code missing;
  const std::uintmax_t bytes = std::filesystem::file_size(file, missing);
  if (missing || bytes != cells * sizeof(double))
    fail("its field must be a file of 8 bytes for each of {} cells, but {}", cells,
         missing ? "there is none" : fmt::format("it has {} bytes", bytes));
  DistanceField field(cells);
  std::ifstream(file, std::ios::binary)
      .read(reinterpret_cast<char*>(field.data()), static_cast<std::streamsize>(bytes));
  std::filesystem::remove(file, missing);
  return field;
}

std::string hear_greeting(Conversation& program, const Limits& limits) {
  program.ask("", limits.seconds_for(Stage::launch));
  return std::string(program.next_line());
}

}  // namespace

class OutsideLauncher::OutsideSolver final : public Solver {
 public:
  OutsideSolver(OutsideLauncher& launcher, std::shared_ptr<Conversation> program, const Setup& setup)
      : launcher_(launcher),
        program_(std::move(program)),
        cells_(setup.grid.cells()),
        most_cells_(longest_walk(setup.grid)) {
    const std::size_t digits = fmt::formatted_size("{} {} ", setup.grid.width(), setup.grid.height());
    most_bytes_ = most_cells_ * digits;
    const std::string costs = setup.costs.empty() ? ""
                                                  : fmt::format("costs {} {}\n", to_string(setup.step_cost),
                                                                launcher.beside_map("costs").string());
    program_->ask(fmt::format("{}prepare {} {} {}\n", costs, to_string(setup.moves), setup.threads,
                              launcher.map_file_.string()),
                  launcher.limits_.seconds_for(Stage::preparation));
    const auto refusal = blaming_program([&] { return parse_readiness(line_after_counts(setup.probe)); });
    if (refusal) throw InputError(*refusal);
  }

  Path search(Query query) override { return path_for("search", query.start, {query.goal}, nullptr); }
  Path search(Query query, Probe& probe) override {
    return path_for("search", query.start, {query.goal}, &probe);
  }

  Path nearest(Point start, const Path& goals, Probe* probe) override {
    return path_for("nearest", start, goals, probe);
  }

  DistanceField distances(const Path& sources, Probe* probe) override {
    const std::filesystem::path file = launcher_.beside_map("field");
    const std::string request =
        fmt::format("distances {} {} {}\n", sources.at(0).x, sources.at(0).y, file.string());
    return answer(request, probe, [&](std::string_view line) {
      parse_field_answer(line);
      return take_field(file, cells_);
    });
  }

 private:
  std::string_view line_after_counts(Probe* probe) {
    while (true) {
      const std::string_view line = program_->next_line();
      const std::optional<CountLine> count = parse_count_line(line);
      if (!count) return line;
      if (probe != nullptr) probe->count(count->name, count->amount);
    }
  }

  Path path_for(std::string_view word, Point start, const Path& goals, Probe* probe) {
    std::string request = fmt::format("{} {} {}", word, start.x, start.y);
    for (const Point goal : goals) request += fmt::format(" {} {}", goal.x, goal.y);
    return answer(request + '\n', probe,
                  [&](std::string_view line) { return parse_answer(line, most_cells_); });
  }

  template <class Read>
  std::invoke_result_t<Read, std::string_view> answer(const std::string& request, Probe* probe, Read read) {
    program_->ask(request, launcher_.limits_.timeout_s, most_bytes_);
    return blaming_program([&] {
      const std::string_view line = line_after_counts(probe);
      const auto arrived = std::chrono::steady_clock::now();
      auto reply = read(line);
      launcher_.parsing_s_ =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - arrived).count();
      launcher_.answer_bytes_ = program_->bytes_read();
      return reply;
    });
  }

  OutsideLauncher& launcher_;
  std::shared_ptr<Conversation> program_;
  std::size_t cells_;
  std::size_t most_cells_;
  std::size_t most_bytes_ = 0;
};

SolverInfo declare_program(const std::string& name, const Promises& promises) {
  SolverInfo info{.name = std::string(spec_name(name)),
                  .summary = "an outside program",
                  .prepare = {},
                  .parallel = promises.parallel,
                  .moves = promises.moves,
                  .bound = [bound = promises.bound](const Parameters&) { return bound; },
                  .costs = promises.costs,
                  .tasks = promises.tasks};
  info.parameters = promises.defaults;
  return info;
}

SolverInfo ask_program(const Command& command, const Limits& limits, CodeFiles* code) {
  return at_place("--program " + command.name, [&] {
    command.executable();
    log_info(fmt::format("{} is the program: {}", command.name, command.line()));
    try {
      // The greeting, and a line for each file.
      const std::string heard = in_forked_process([&] {
        Conversation program(command, 1, false);
        std::string lines = hear_greeting(program, limits);
        CodeFiles running;
        add_running_code(getpid(), running);
        for (const std::filesystem::path& file : running) lines += '\n' + file.native();
        return lines;
      });
      const std::vector<std::string_view> lines = split(heard, '\n');
      if (code != nullptr) code->insert(lines.begin() + 1, lines.end());
      return declare_program(command.name, parse_greeting(lines[0]));
    } catch (const std::runtime_error& fault) {
      fail("{}: {}", shell_command(command.words), fault.what());
    }
  });
}

OutsideLauncher::OutsideLauncher(Command command, const Limits& limits, std::filesystem::path map_file,
                                 bool shows_errors)
    : command_(std::move(command)),
      limits_(limits),
      map_file_(std::move(map_file)),
      shows_errors_(shows_errors) {}

Preparation OutsideLauncher::start(const Setup& setup) {
  // It cannot get ahead of the clock by finding the map: that is there only once it has greeted.
  for (const auto& file : {map_file_, beside_map("costs")}) std::filesystem::remove(file);
  const auto program =
      blaming_program([&] { return std::make_shared<Conversation>(command_, setup.threads, shows_errors_); });
  blaming_program([&] { return parse_greeting(hear_greeting(*program, limits_)); });
  try {
    write_maze(map_file_, {setup.grid});
    if (!setup.costs.empty()) {
      write_file(beside_map("costs"), [&](std::ostream& out) {
        write_doubles(out, setup.grid,
                      [&](Point cell) { return cost_or_infinity(setup.grid, setup.costs, cell); });
      });
    }
  } catch (const std::runtime_error& error) {
    throw SolverFault(Status::skipped, fmt::format("{}; TMPDIR chooses another place", error.what()));
  }
  return
      [this, program](const Setup& given) { return std::make_unique<OutsideSolver>(*this, program, given); };
}

}  // namespace mazebench::bench
