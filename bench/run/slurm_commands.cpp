#include "mazebench/bench/run/slurm_commands.hpp"

#include <algorithm>

#include "mazebench/bench/system/child_process.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

// Warnings are among the lines.
struct Reply {
  bool succeeded;
  std::string text;
};

Reply ask(const std::vector<std::string>& command,
          const std::optional<std::vector<std::string>>& environment = {}) {
  ChildProcess child(command[0], command, {}, environment);
  std::optional<int> status;
  while (!status) status = child.wait_for(1000);
  return {*status == 0, std::string(trim(child.output_tail()))};
}

// For an sbatch that does not name the cluster in its answer.
std::string cluster_among(const std::vector<std::string>& options) {
  std::string cluster;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const std::string& option = options[i];
    if (option.starts_with("--cluster=") || option.starts_with("--clusters="))
      cluster = option.substr(option.find('=') + 1);
    if (option.starts_with("-M")) cluster = trim(std::string_view(option).substr(2));
    if (i > 0 && (options[i - 1] == "-M" || options[i - 1] == "--clusters")) cluster = option;
  }
  return cluster;
}

}  // namespace

SlurmJob submit_job(const std::vector<std::string>& options, const std::string& script) {
  std::vector<std::string> command{"sbatch", "--parsable"};
  command.insert(command.end(), options.begin(), options.end());
  command.push_back(script);
  const Reply reply = ask(command);
  for (const std::string_view line : split(reply.text, '\n')) {
    const std::vector<std::string_view> parts = split(trim(line), ';');
    if (reply.succeeded && parts.size() <= 2 && to_integer(parts[0]))
      return {std::string(parts[0]), parts.size() == 2 ? std::string(parts[1]) : cluster_among(options)};
  }
  throw std::runtime_error("sbatch refused the job: " + reply.text);
}

bool is_queued(const SlurmJob& job) {
  // These variables would hide jobs, or ask another cluster.
  std::vector<std::string> environment = own_environment();
  std::erase_if(environment, [](const std::string& variable) {
    return variable.starts_with("SQUEUE_") || variable.starts_with("SLURM_CLUSTERS=");
  });
  std::vector<std::string> command{"squeue", "--noheader", "--all", "--format=%i", "--jobs=" + job.number};
  if (!job.cluster.empty()) command.push_back("--clusters=" + job.cluster);
  const Reply reply = ask(command, environment);
  const std::vector<std::string_view> lines = split(reply.text, '\n');
  if (std::any_of(lines.begin(), lines.end(),
                  [&](std::string_view line) { return split(trim(line), '_')[0] == job.number; }))
    return true;
  // That is how it answers for a job that ended long ago.
  if (reply.succeeded || reply.text.find("Invalid job id") != std::string::npos) return false;
  throw std::runtime_error(fmt::format(
      "squeue cannot tell whether job {} has ended, so nothing was submitted: {}", job.number, reply.text));
}

std::string array_ranges(const std::vector<int>& numbers) {
  constexpr std::size_t most_characters = 4000;
  for (int bridged = 1;; bridged *= 2) {
    std::vector<std::string> ranges;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
      while (last + 1 < numbers.size() && numbers[last + 1] - numbers[last] <= bridged) ++last;
      ranges.push_back(first == last ? fmt::format("{}", numbers[first])
                                     : fmt::format("{}-{}", numbers[first], numbers[last]));
    }
    if (std::string text = fmt::format("{}", fmt::join(ranges, ",")); text.size() <= most_characters)
      return text;
  }
}

}  // namespace mazebench::bench
