#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/measure/environment.hpp"
#include "mazebench/bench/plan/file_sets.hpp"
#include "mazebench/bench/plan/setting_keys.hpp"
#include "mazebench/bench/run/code_watch.hpp"
#include "mazebench/bench/run/dry_run.hpp"
#include "mazebench/bench/run/joining.hpp"
#include "mazebench/bench/run/run_manifest.hpp"
#include "mazebench/bench/run/runner.hpp"
#include "mazebench/bench/system/build.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/bench/system/perf_events.hpp"
#include "mazebench/bench/system/signals.hpp"
#include "mazebench/common/files.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

// A file, a results folder, or the name of a bundled sweep.
fs::path find_sweep(const Program& program, const fs::path& name) {
  if (fs::exists(name / manifest_name)) return name / manifest_name;
  if (fs::is_regular_file(name) || name.has_parent_path()) return name;
  std::vector<std::string> bundled;
  std::error_code missing;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(program.data_folder / "bench" / "sweeps", missing)) {
    if (entry.path().stem() == name || entry.path().filename() == name) return entry.path();
    bundled.push_back(entry.path().stem().string());
  }
  if (name.has_extension() || bundled.empty()) return name;
  fail_unknown("sweep", name.string(), bundled);
}

// A requeued shard may find itself on a node with other cores, where `all` would make it another sweep.
void keep_shards_threads(Settings& settings, const fs::path& folder) {
  const auto given = settings.find("threads");
  const auto names_all = [](const std::string& value) {
    return value.find("all") != std::string::npos || value.find("doubling") != std::string::npos;
  };
  if (given != settings.end() &&
      std::none_of(given->second.values.begin(), given->second.values.end(), names_all))
    return;
  if (!fs::exists(folder / manifest_name) ||
      read_manifest(folder / manifest_name)["machine"]["hardware_threads"] == processor_count())
    return;
  Settings stored = read_settings(folder / manifest_name);
  if (stored.contains("threads")) settings["threads"] = stored["threads"];
}

bool differ_in_a_file(const Json& hashes, const Json& others) {
  const auto files = hashes.items();
  return std::any_of(files.begin(), files.end(), [&](const auto& file) {
    return others.value(file.key(), file.value()) != file.value();
  });
}

// Making it claims it, so that two runs that begin in one second get one each.
fs::path new_dated_folder(bool is_made) {
  const std::string stem = "results/" + local_time("%F-%H%M%S");
  fs::path folder = stem;
  const auto is_taken = [&] {
    std::error_code told_by_the_run;
    return is_made ? !fs::create_directories(folder, told_by_the_run) && fs::exists(folder)
                   : fs::exists(folder);
  };
  for (int copy = 2; is_taken(); ++copy) folder = fmt::format("{}-{}", stem, copy);
  return folder;
}

}  // namespace

int run_command(const Program& program, const RunOptions& options) {
  require_standard_allocator();
  survive_broken_pipes();
  Settings settings = options.flags;
  std::map<std::string, Json> earlier_hashes;
  Json earlier_programs;
  Json earlier_queries;
  if (!options.sweep.empty()) {
    const fs::path file = find_sweep(program, options.sweep);
    // merge keeps what is there, so flags win.
    settings.merge(read_settings(file));
    if (extension_of(file) == ".json") {
      Json earlier = read_manifest(file);
      earlier["grid_hashes"].get_to(earlier_hashes);
      earlier_programs = earlier["programs"];
      earlier_queries = earlier["query_hashes"];
    }
  }
  std::optional<fs::path> folder;
  if (const auto output = settings.find("output");
      output != settings.end() && !output->second.values.back().empty())
    folder = output->second.values.back();
  if (folder && settings.contains("shard")) keep_shards_threads(settings, *folder);
  const Json stored =
      folder && fs::exists(*folder / manifest_name) ? read_manifest(*folder / manifest_name) : Json::object();

  const Study study = [&] {
    const HeldMessages held;
    const Json build = describe_build(program.build);
    Sweep sweep = resolve_sweep(settings, program.catalog);
    // A cluster's nodes may count what this machine cannot.
    if (options.slurm.shards == 0) at_place("--perf", [&] { PerfEvents{sweep.perf_events}; });
    expand_file_sets(sweep);
    Roster roster(sweep, program.catalog, !options.dry_run && !options.slurm.print_script);
    // Before the maps are read, since other settings for reading them would pass for changed maps.
    if (!stored.empty()) {
      at_place("cannot add to " + folder.value().string(), [&] {
        require_same(stored["build"], build, "binary", "a different binary:");
        Json joined = stored["sweep"];
        extend_sweep(joined, describe_sweep(sweep));
        require_stored_code(stored.value("programs", Json::object()), roster.programs());
      });
    }
    Plan plan = make_plan(sweep, roster, program.catalog, stored_files(stored));
    if (!options.dry_run) plan.require_stored_mazes();
    return Study{program.catalog, sweep,      std::move(roster), std::move(plan),
                 build,           Topology(), earlier_hashes};
  }();
  for (const auto& [name, now] : study.roster.programs().items()) {
    if (earlier_programs.contains(name) && earlier_programs[name].is_object() &&
        (earlier_programs[name]["files"] != now["files"] ||
         differ_in_a_file(earlier_programs[name]["code"], now["code"])))
      log_warning(
          fmt::format("the files of the program {} have changed since the run that this one repeats", name));
  }
  for (const Instance& file : study.plan.lists().files) {
    if (earlier_queries.contains(file.full_name()) && earlier_queries[file.full_name()] != query_hash(file))
      log_warning(fmt::format("{}: the starts or goals differ from the repeated run's", file.full_name()));
  }

  if (options.slurm.shards > 0) {
    SlurmRequest request = options.slurm;
    request.print_script = request.print_script || options.dry_run;
    run_on_slurm(request, settings, study.sweep, folder ? *folder : new_dated_folder(!request.print_script));
    return 0;
  }
  if (!options.dry_run) return run_study(study, folder ? *folder : new_dated_folder(true));
  print_cases(study, folder);
  return 0;
}

}  // namespace mazebench::bench
