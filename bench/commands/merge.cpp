#include <iostream>
#include <set>

#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/run/references.hpp"
#include "mazebench/bench/run/run_manifest.hpp"
#include "mazebench/bench/store/results_folder.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/signals.hpp"
#include "mazebench/common/files.hpp"

namespace mazebench {
namespace fs = std::filesystem;
namespace {

// Joins the manifests, and keeps track of which shards they finish.
class Shards {
 public:
  // The output folder may be from before more solvers, threads or repetitions were added.
  Record add(const fs::path& folder, bool is_output) {
    Json manifest = read_manifest(folder / manifest_name);
    Record record(folder, format_of(manifest));
    const bool complete = is_complete(manifest, record);
    at_place(fmt::format("cannot merge {}{}", is_output ? "into " : "", folder.string()), [&] {
      const Json shard = std::exchange(manifest["sweep"]["shard"], nullptr);
      if (joined_.is_null()) joined_ = manifest;
      require_same(manifest, joined_, "format_version", "the results format");
      for (const auto& setting : joined_["sweep"].items()) {
        const std::string& key = setting.key();
        if (is_output && (key == "solvers" || key == "threads" || key == "repetitions")) continue;
        require_same(manifest["sweep"], joined_["sweep"], key, "another sweep: " + key + " =");
      }
      require_same_files(manifest, joined_);
      if (format_of(manifest) == 1) note_map_versions(manifest);
      if (manifest["sweep"] == joined_["sweep"]) note_shard(manifest, shard, complete);
      extend_manifest(joined_, manifest);
      // Each row names its own machine, so a merge may mix kinds.
      if (is_output) joined_["machine"] = manifest["machine"];
    });
    return record;
  }

  const Json& manifest() const { return joined_; }
  int count() const { return count_; }

  std::vector<int> missing() const {
    std::vector<int> shards;
    for (int shard = 0; shard < std::max(1, count_) && !has_whole_run_; ++shard) {
      if (!finished_.contains(shard)) shards.push_back(shard);
    }
    return shards;
  }

 private:
  // Format 1 does not say which file an instance comes from. But a name cannot have more grids than it has
  // files.
  void note_map_versions(const Json& manifest) {
    const Json maps = manifest["sweep"].value("maps", Json::array());
    const Json scenarios = manifest["sweep"].value("scenarios", Json::array());
    for (const auto& [instance, hash] : manifest["query_hashes"].items()) {
      const std::size_t at = instance.rfind('@');
      const std::string name = instance.substr(0, at);
      const std::size_t slash = instance.find('/', at);
      const std::string file = slash == std::string::npos ? name : instance.substr(slash + 1);
      const Json& listed = slash == std::string::npos ? maps : scenarios;
      const auto is_named = [&](const Json& path) {
        return path.is_string() && fs::path(path.get<std::string>()).filename() == file;
      };
      std::set<std::string>& versions = map_versions_[{name, file}];
      versions.insert(instance);
      if (std::ssize(versions) >
          std::max<std::ptrdiff_t>(1, std::count_if(listed.begin(), listed.end(), is_named)))
        fail("a map has changed: the runs have {}", fmt::join(versions, " and "));
    }
  }

  void note_shard(Json& manifest, const Json& text, bool complete) {
    const auto use_count = [&](int count) {
      if (count_ != 0 && count_ != count) fail("it is of {} shards, and the others are of {}", count, count_);
      count_ = count;
    };
    if (text.is_string()) {
      const Shard shard = parse_shard(text.get<std::string>());
      use_count(shard.count);
      if (complete) finished_.insert(shard.index);
    } else if (complete) {
      has_whole_run_ = true;
    } else if (const int count = manifest.value("shard_count", 0);
               count > 0 && manifest["complete"] == false) {
      // An earlier merge.
      use_count(count);
      const std::set<int> lacking = manifest["missing_shards"];
      for (int shard = 0; shard < count; ++shard) {
        if (!lacking.contains(shard)) finished_.insert(shard);
      }
    }
  }

  Json joined_;
  std::map<std::pair<std::string, std::string>, std::set<std::string>> map_versions_;
  int count_ = 0;
  std::set<int> finished_;
  bool has_whole_run_ = false;
};

// Each file arrives whole or not at all, since a later merge would pass over it.
void copy_missing_files(const fs::path& from, const fs::path& to) {
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(from, missing)) {
    const fs::path copy = to / entry.path().filename();
    if (entry.is_regular_file() && copy.extension() != ".partial" && !fs::exists(copy))
      write_file(copy, [&](std::ostream& out) { out << read_file(entry.path()); });
  }
}

}  // namespace

int merge_command(const std::vector<std::string>& inputs, const std::string& output) {
  std::vector<std::pair<fs::path, Record>> folders;
  Shards shards;
  survive_broken_pipes();
  std::optional<LongPhase> phase(std::in_place, "merging");
  for (const fs::path input : inputs) {
    const fs::path folder = input.filename() == manifest_name ? input.parent_path() : input;
    folders.emplace_back(folder, shards.add(folder, false));
  }
  if (fs::exists(fs::path(output) / manifest_name)) shards.add(output, true);

  ResultsFolder results(output, shards.manifest(), ResultsFolder::Use::merging);
  std::size_t duplicates = 0;
  std::size_t conflicts = 0;
  for (const auto& [folder, record] : folders) {
    if (fs::equivalent(folder, output)) continue;
    record.for_each_case([&, &input = record](std::uint64_t key, const CaseRows& rows) {
      duplicates += rows.count - results.append(rows);
      const Record::Stored& given = *input.find(key);
      const Record::Stored& kept = *results.record().find(key);
      const bool differs =
          (given.troubles ^ kept.troubles).reset(disturbed_trouble).any() || given.machine != kept.machine;
      conflicts += given.attempt == kept.attempt && differs ? 1 : 0;
    });
    for (const char* kept : {"mazes", references_folder_name})
      copy_missing_files(folder / kept, results.path() / kept);
  }
  const std::vector<int> missing = shards.missing();
  results.manifest()["shard_count"] = shards.count();
  results.manifest()["missing_shards"] = shards.count() > 0 ? missing : std::vector<int>{};
  // A manifest of format 1 does not name its cases, so there the shards' word is taken.
  const bool complete = format_of(results.manifest()) == 1
                            ? missing.empty()
                            : has_every_case(results.manifest(), results.record());
  if (complete) results.manifest()["missing_shards"].clear();
  const Summary summary = results.finish(complete);
  phase.reset();
  summary.print(std::cout);
  std::cout << "results: " << output << '\n';
  if (duplicates > 0) log_info(fmt::format("dropped {} duplicate rows", duplicates));
  if (conflicts > 0) {
    log_warning(fmt::format(
        "{} of the cases were measured twice as the same attempt, with another status or kind of machine, "
        "and the first "
        "was kept; to choose, merge into a new folder and name the folder that should count first",
        conflicts));
  }
  if (!complete) {
    log_warning(shards.count() == 0 || missing.empty()
                    ? "the run is unfinished"
                    : fmt::format("missing or unfinished shards of {}: {}", shards.count(),
                                  fmt::join(missing, ", ")));
  }
  return summary.has_faults() ? 1 : 0;
}

}  // namespace mazebench
