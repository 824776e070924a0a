#include "mazebench/bench/command_line.hpp"

#include <csignal>
#include <iostream>
#include <set>

#include "mazebench/bench/commands/flags.hpp"
#include "mazebench/bench/measure/channel.hpp"
#include "mazebench/bench/measure/environment.hpp"
#include "mazebench/bench/measure/worker.hpp"
#include "mazebench/bench/outside/outside_program.hpp"
#include "mazebench/bench/plan/roster.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/signals.hpp"

namespace mazebench {

using namespace bench;

namespace fs = std::filesystem;
namespace {

// An installed program finds its data by its own place, so the installed tree can be moved.
fs::path find_data(const char* fallback) {
  const fs::path beside = fs::read_symlink("/proc/self/exe").parent_path() / MAZEBENCH_DATA_FROM_PROGRAM;
  return fs::exists(beside / "scripts" / "python.sh") ? beside.lexically_normal() : fallback;
}

// A user's entry takes the place of a built-in one of the same name, so that our new names break no program.
template <class Entry>
void drop_replaced(std::vector<Entry>& entries, const std::vector<Entry>& builtin) {
  for (const Entry& ours : builtin) {
    const auto has_its_name = [&](const Entry& entry) { return entry.name == ours.name; };
    if (std::count_if(entries.begin(), entries.end(), has_its_name) > 1)
      entries.erase(std::find_if(entries.begin(), entries.end(), has_its_name));
  }
}

void check_entries(const auto& entries, std::string_view kind, auto has_code) {
  std::set<std::string> names;
  for (const auto& entry : entries) {
    if (entry.name.empty() || entry.name.find_first_of(",: ") != std::string::npos) {
      fail("the catalog has a {} named {}; a name needs a character, and takes no comma, colon or blank",
           kind, in_quotes(entry.name));
    }
    if (!names.insert(entry.name).second)
      fail("the catalog has two {}s named {}", kind, in_quotes(entry.name));
    if (!has_code(entry)) fail("the catalog's {} {} has no function to call", kind, in_quotes(entry.name));
  }
}

}  // namespace

int run_command_line(int argc, char** argv, const Catalog& given, const char* data_folder,
                     ProgramBuild build) {
  // A file size limit is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  try {
    fill_closed_streams();
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    restore_processors();
    if (arguments.size() == 2 && arguments[0] == worker_flag) run_worker(arguments[1], given.solvers);
    if (arguments.size() == 2 && arguments[0] == outside_worker_flag) run_outside_worker(arguments[1]);
    Catalog catalog = given;
    drop_replaced(catalog.solvers, builtin_solvers());
    drop_replaced(catalog.generators, builtin_generators());
    check_entries(catalog.solvers, "solver",
                  [](const SolverInfo& solver) { return solver.prepare != nullptr; });
    check_entries(catalog.generators, "generator",
                  [](const GeneratorInfo& generator) { return generator.carve != nullptr; });
    for (const SolverInfo& solver : catalog.solvers) {
      if (solver.moves.empty()) fail("the catalog's solver {} supports no moves", in_quotes(solver.name));
    }
    if (!arguments.empty() && arguments[0] == describe_flag) {
      std::cout << '\n'
                << to_text(describe_offer({arguments.begin() + 1, arguments.end()}, catalog, build)) << '\n';
      return 0;
    }
    const int status = dispatch({argv[0], catalog, find_data(data_folder), build}, arguments);
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const InputError& error) {
    log_error(error.what());
    return 2;
  } catch (const Interrupted&) {
    return Interrupted::exit_status;
  } catch (const std::bad_alloc&) {
    log_error("out of memory");
    return 1;
  } catch (const std::exception& error) {
    log_error(error.what());
    return 1;
  }
}

}  // namespace mazebench
