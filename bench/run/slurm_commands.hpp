// Talking to sbatch and squeue.
#pragma once

#include <string>
#include <vector>

namespace mazebench::bench {

struct SlurmJob {
  std::string number;
  std::string cluster;  // empty for the local one
};

// Throws std::runtime_error if it is refused.
SlurmJob submit_job(const std::vector<std::string>& options, const std::string& script);

// Whether it waits or runs. Throws std::runtime_error if squeue cannot tell.
bool is_queued(const SlurmJob& job);

// Rising numbers as in "0-7,9", within the length that Slurm takes. If need be, some more numbers join them.
std::string array_ranges(const std::vector<int>& numbers);

}  // namespace mazebench::bench
