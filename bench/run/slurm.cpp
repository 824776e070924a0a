#include "mazebench/bench/run/slurm.hpp"

#include <iostream>

#include "mazebench/bench/plan/setting_keys.hpp"
#include "mazebench/bench/run/joining.hpp"
#include "mazebench/bench/run/slurm_commands.hpp"
#include "mazebench/bench/store/results_folder.hpp"
#include "mazebench/bench/system/build.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/shell_words.hpp"
#include "mazebench/common/files.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

class SlurmRun {
 public:
  SlurmRun(const SlurmRequest& request, const Settings& settings, const fs::path& folder)
      : request_(request),
        flags_(to_flags(settings)),
        folder_(fs::absolute(folder)),
        home_(folder_ / slurm_folder_name) {}

  // Users' text never enters an #SBATCH line, which has no quoting to rely on.
  std::string batch_script() const {
    // A whole node comes without its memory. Slurm refuses a second way of asking for that.
    const bool asks_for_memory =
        std::any_of(request_.sbatch_options.begin(), request_.sbatch_options.end(),
                    [](const std::string& option) { return option.starts_with("--mem"); });
    return fmt::format(
        "#!/bin/sh\n#SBATCH --job-name=mazebench\n#SBATCH --array=0-{}\n#SBATCH --nodes=1\n#SBATCH "
        "--exclusive\n{}#SBATCH --requeue\n#SBATCH --open-mode=append\n"
        "exec {} run {} --shard \"$SLURM_ARRAY_TASK_ID/{}\" -o {}\"$SLURM_ARRAY_TASK_ID\"\n",
        request_.shards - 1, asks_for_memory ? "" : "#SBATCH --mem=0\n", program(), shell_command(flags_),
        request_.shards, shell_word((home_ / "shard-").string()));
  }

  std::string merge_command() const {
    return fmt::format("{} merge {}*/{} -o {}", program(), shell_word((home_ / "shard-").string()),
                       manifest_name, shell_word(folder_.string()));
  }

  void submit(const Sweep& sweep) {
    require_results_or_empty(folder_);
    const fs::path record = home_ / "submission.json";
    Json now{{"sweep", describe_sweep(sweep)}, {"binary", binary_hash()}};
    now["sweep"]["shard"] = fmt::format("of {}", request_.shards);
    bool same_cases = true;
    if (fs::exists(record)) {
      Json before = parse_json(read_file(record));
      if (!before.is_object() || !before["sweep"].is_object())
        fail("{}: the file is damaged", record.string());
      same_cases = before["sweep"] == now["sweep"];
      at_place(fmt::format("cannot add to {}", folder_.string()), [&] {
        require_same(before, now, "binary", "a different binary:");
        extend_sweep(before["sweep"], now["sweep"]);
      });
      if (const std::string queued = still_queued(before); !queued.empty()) {
        fail("{}: job {} is still queued or running; run this again when it has ended", folder_.string(),
             queued);
      }
    } else if (fs::exists(folder_ / manifest_name)) {
      fail("{}: the folder holds a run that did not go through Slurm; choose a new folder", folder_.string());
    }

    // A shard that ended before this file was written ran other lists.
    const fs::path lists = home_ / "sweep.json";
    if (!same_cases || !fs::exists(lists))
      write_file(lists, [&](std::ostream& out) { out << to_text(now["sweep"], 1) << '\n'; });
    std::vector<int> unfinished;
    for (int shard = 0; shard < request_.shards; ++shard) {
      const fs::path own = shard_folder(shard);
      if (!same_cases || !is_complete(own, sweep.retry) || is_newer(lists, own / manifest_name))
        unfinished.push_back(shard);
    }
    if (unfinished.empty() && is_complete(folder_) && is_merged()) {
      std::cout << "all shards are finished and merged in " << folder_.string() << '\n';
      return;
    }
    const auto note_job = [&](const SlurmJob& job) {
      now["jobs"].push_back(job.number);
      now["cluster"] = job.cluster;
      write_file(record, [&](std::ostream& out) { out << to_text(now, 1) << '\n'; });
    };
    std::vector<std::string> merge_options{"--job-name=mazebench-merge", "--output=merge-%j.log"};
    if (!unfinished.empty()) {
      const std::string shards = array_ranges(unfinished);
      const SlurmJob job =
          sbatch("shards.sh", batch_script(), {"--array=" + shards, "--output=shard-%a-%A.log"});
      note_job(job);
      std::cout << fmt::format("submitted job array {} for shards {}\n", job.number, shards);
      merge_options.push_back("--dependency=afterany:" + job.number);
      // Of several clusters, Slurm might else choose another one.
      if (!job.cluster.empty()) merge_options.push_back("--clusters=" + job.cluster);
    }
    const SlurmJob job = sbatch("merge.sh", "#!/bin/sh\nexec " + merge_command() + "\n", merge_options);
    note_job(job);
    std::cout << fmt::format("submitted job {} to merge them into {}\n", job.number, folder_.string());
  }

 private:
  static std::string program() { return shell_word(fs::read_symlink("/proc/self/exe").string()); }

  fs::path shard_folder(int shard) const { return home_ / fmt::format("shard-{}", shard); }
  static bool is_newer(const fs::path& a, const fs::path& b) {
    return fs::last_write_time(a) > fs::last_write_time(b);
  }

  static std::string still_queued(Json& submission) {
    for (const Json& job : submission["jobs"]) {
      if (is_queued({job, submission.value("cluster", "")})) return job;
    }
    return "";
  }

  // A merge job may have failed after its shards had retried some cases.
  bool is_merged() const {
    for (int shard = 0; shard < request_.shards; ++shard) {
      if (is_newer(shard_folder(shard) / manifest_name, folder_ / manifest_name)) return false;
    }
    return true;
  }

  SlurmJob sbatch(const char* name, const std::string& script,
                  const std::vector<std::string>& options) const {
    write_file(home_ / name, [&](std::ostream& out) { out << script; });
    std::vector<std::string> command{"--chdir=" + home_.string()};
    command.insert(command.end(), request_.sbatch_options.begin(), request_.sbatch_options.end());
    for (const std::string& option : options) {
      // Ours come last, since they must hold; but the user's names for jobs and logs stand.
      const bool is_default = option.starts_with("--output") || option.starts_with("--job-name");
      command.insert(is_default ? command.begin() : command.end(), option);
    }
    return submit_job(command, (home_ / name).string());
  }

  const SlurmRequest& request_;
  std::vector<std::string> flags_;
  fs::path folder_;
  fs::path home_;
};

}  // namespace

void run_on_slurm(const SlurmRequest& request, Settings settings, const Sweep& sweep,
                  const fs::path& folder) {
  if (sweep.shard) fail("--slurm makes the shards itself; leave out --shard");
  settings.erase("output");
  SlurmRun run(request, settings, folder);
  if (!request.print_script) return run.submit(sweep);
  std::cout << run.batch_script();
  log_info("when the array has ended, run: " + run.merge_command());
}

}  // namespace mazebench::bench
