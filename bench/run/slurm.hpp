// A sweep as a Slurm job array of shards, with a job after it that merges them.
#pragma once

#include "mazebench/bench/plan/sweep.hpp"

namespace mazebench::bench {

struct SlurmRequest {
  int shards = 0;
  std::vector<std::string> sbatch_options;
  bool print_script = false;
};

// Submits the shards that the folder lacks, or prints the batch script.
void run_on_slurm(const SlurmRequest& request, Settings settings, const Sweep& sweep,
                  const std::filesystem::path& folder);

}  // namespace mazebench::bench
