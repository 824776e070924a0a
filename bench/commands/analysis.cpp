#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/system/process.hpp"

namespace mazebench {

void analysis_command(const Program& program, const std::vector<std::string>& arguments) {
  const std::filesystem::path launcher = program.data_folder / "scripts" / "python.sh";
  if (!std::filesystem::exists(launcher)) {
    throw std::runtime_error(launcher.string() +
                             " is missing; install mazebench again, or run python -m mazebench " +
                             arguments[0]);
  }
  std::vector<std::string> command{"bash", launcher.string(), "-m", "mazebench"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  execvp("bash", c_strings(command).data());
  throw_system_error("cannot run bash");
}

}  // namespace mazebench
