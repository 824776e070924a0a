#include "mazebench/bench/outside/outside_solver.hpp"

#include "mazebench/bench/system/child_process.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/shell_words.hpp"
#include "mazebench/grid/maze_file.hpp"

namespace mazebench::bench {
namespace {

// Besides a path, with room for many counters.
constexpr std::size_t most_other_bytes = 1 << 20;

// A line that breaks the protocol is the program's fault, where InputError would mean that it declines.
auto blaming_program(const auto& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw SolverFault(Status::crashed, error.what());
  }
}

std::string hear_greeting(Conversation& program, const Limits& limits) {
  program.ask("", limits.seconds_for(Stage::launch), most_other_bytes);
  return std::string(program.next_line());
}

}  // namespace

class OutsideLauncher::OutsideSolver final : public Solver {
 public:
  OutsideSolver(OutsideLauncher& launcher, std::shared_ptr<Conversation> program, const Setup& setup)
      // Even a path that passes every cell from all four sides fits.
      : launcher_(launcher), program_(std::move(program)), most_cells_(4 * setup.grid.cells()) {
    const std::size_t digits = fmt::formatted_size("{} {} ", setup.grid.width(), setup.grid.height());
    most_bytes_ = most_other_bytes + most_cells_ * digits;
    program_->ask(
        fmt::format("prepare {} {} {}\n", to_string(setup.moves), setup.threads, launcher.map_file_.string()),
        launcher.limits_.seconds_for(Stage::preparation), most_other_bytes);
    const auto refusal = blaming_program([&] { return parse_readiness(line_after_counts(setup.probe)); });
    if (refusal) throw InputError(*refusal);
  }

  Path search(Query query) override { return answer(query, nullptr); }
  Path search(Query query, Probe& probe) override { return answer(query, &probe); }

 private:
  std::string_view line_after_counts(Probe* probe) {
    while (true) {
      const std::string_view line = program_->next_line();
      const std::optional<CountLine> count = parse_count_line(line);
      if (!count) return line;
      if (probe != nullptr) probe->count(count->name, count->amount);
    }
  }

  Path answer(Query query, Probe* probe) {
    const auto [start, goal] = query;
    program_->ask(fmt::format("search {} {} {} {}\n", start.x, start.y, goal.x, goal.y),
                  launcher_.limits_.timeout_s, most_bytes_);
    return blaming_program([&] {
      const std::string_view line = line_after_counts(probe);
      const auto arrived = std::chrono::steady_clock::now();
      Path path = parse_answer(line, most_cells_);
      launcher_.parsing_s_ =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - arrived).count();
      launcher_.answer_bytes_ = program_->bytes_read();
      return path;
    });
  }

  OutsideLauncher& launcher_;
  std::shared_ptr<Conversation> program_;
  std::size_t most_cells_;
  std::size_t most_bytes_ = 0;
};

SolverInfo declare_program(const std::string& name, const Promises& promises) {
  return {.name = name,
          .summary = "an outside program",
          .prepare = {},
          .parallel = promises.parallel,
          .moves = promises.moves,
          .bound = [bound = promises.bound](const Parameters&) { return bound; }};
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
  std::filesystem::remove(map_file_);
  const auto program =
      blaming_program([&] { return std::make_shared<Conversation>(command_, setup.threads, shows_errors_); });
  blaming_program([&] { return parse_greeting(hear_greeting(*program, limits_)); });
  try {
    write_maze(map_file_, {setup.grid});
  } catch (const std::runtime_error& error) {
    throw SolverFault(Status::skipped, fmt::format("{}; TMPDIR chooses another place", error.what()));
  }
  return
      [this, program](const Setup& given) { return std::make_unique<OutsideSolver>(*this, program, given); };
}

}  // namespace mazebench::bench
