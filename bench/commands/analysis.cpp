#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/system/child_process.hpp"

namespace mazebench::bench {

void analysis_command(const Program& program, const std::vector<std::string>& arguments) {
  const std::filesystem::path launcher = program.data_folder / "scripts" / "python.sh";
  if (!std::filesystem::exists(launcher)) {
    throw std::runtime_error(launcher.string() +
                             " is missing; install mazebench again, or run python -m mazebench " +
                             arguments[0]);
  }
  // With -m, a mazebench.py in the current folder would be run. With -c, that folder is the empty entry of
  // the path.
  constexpr const char* start =
      "import sys; sys.path[:] = filter(None, sys.path); "
      "from mazebench.command_line import main; sys.exit(main())";
  std::vector<std::string> command{"bash", launcher.string(), "-c", start};
  command.insert(command.end(), arguments.begin(), arguments.end());
  // The report has this program draw its searches, since it may have solvers of its own.
  setenv("MAZEBENCH_REPORTING_PROGRAM", std::filesystem::read_symlink("/proc/self/exe").c_str(), 1);
  execvp("bash", c_strings(command).data());
  throw_system_error("cannot run bash");
}

}  // namespace mazebench::bench
