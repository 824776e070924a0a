#include <iostream>
#include <set>

#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/store/results_folder.hpp"
#include "mazebench/bench/store/summary.hpp"
#include "mazebench/bench/system/log.hpp"

namespace mazebench {
namespace fs = std::filesystem;
namespace {

// Joins the manifests, and keeps track of which shards they finish.
class Shards {
 public:
  void add(const fs::path& folder) {
    Json manifest = read_manifest(folder / manifest_name);
    read_rows(folder, [](const Json&) {});
    at_place(fmt::format("cannot merge {}", folder.string()), [&] {
      note_shard(manifest);
      manifest["sweep"]["shard"] = nullptr;
      if (joined_.is_null()) joined_ = manifest;
      for (const auto& setting : joined_["sweep"].items()) {
        require_same(manifest["sweep"], joined_["sweep"], setting.key(),
                     "another sweep: " + setting.key() + " =");
      }
      extend_manifest(joined_, manifest);
    });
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
  void note_shard(Json& manifest) {
    const bool complete = manifest["complete"] == true;
    const auto use_count = [&](int count) {
      if (count_ != 0 && count_ != count) fail("it is of {} shards, and the others are of {}", count, count_);
      count_ = count;
    };
    if (const Json& text = manifest["sweep"]["shard"]; text.is_string()) {
      const Shard shard = parse_shard(text.get<std::string>());
      use_count(shard.count);
      if (complete) finished_.insert(shard.index);
    } else if (complete) {
      has_whole_run_ = true;
    } else if (const int count = manifest.value("shard_count", 0); count > 0) {
      // An earlier merge.
      use_count(count);
      const std::set<int> lacking = manifest["missing_shards"];
      for (int shard = 0; shard < count; ++shard) {
        if (!lacking.contains(shard)) finished_.insert(shard);
      }
    }
  }

  Json joined_;
  int count_ = 0;
  std::set<int> finished_;
  bool has_whole_run_ = false;
};

}  // namespace

int merge_command(const std::vector<std::string>& inputs, const std::string& output) {
  std::vector<fs::path> folders;
  Shards shards;
  for (const fs::path input : inputs) {
    folders.push_back(input.filename() == manifest_name ? input.parent_path() : input);
    shards.add(folders.back());
  }
  Json manifest = shards.manifest();
  if (fs::exists(fs::path(output) / manifest_name)) {
    // Each row names its own machine, so a merge may mix kinds.
    manifest["machine"] = read_manifest(fs::path(output) / manifest_name)["machine"];
  }

  ResultsFolder results(output, manifest, [](const Json&) {});
  std::size_t duplicates = 0;
  for (const fs::path& folder : folders) {
    if (fs::equivalent(folder, output)) continue;
    read_rows(folder, [&](const Json& row) {
      duplicates += results.has(row_key(row)) ? 1 : 0;
      results.append(std::vector<Json>(1, row));
    });
    if (fs::exists(folder / "mazes"))
      fs::copy(folder / "mazes", results.path() / "mazes",
               fs::copy_options::skip_existing | fs::copy_options::recursive);
  }
  const std::vector<int> missing = shards.missing();
  results.manifest()["shard_count"] = shards.count();
  results.manifest()["missing_shards"] = shards.count() > 0 ? missing : std::vector<int>{};
  Summary summary;
  results.finish(missing.empty(), [&](const Json& row) { summary.add(row); });
  summary.print(std::cout);
  std::cout << "results: " << output << '\n';
  if (duplicates > 0) log_info(fmt::format("dropped {} duplicate rows", duplicates));
  if (!missing.empty()) {
    log_warning(shards.count() == 0 ? "the run is unfinished"
                                    : fmt::format("missing or unfinished shards of {}: {}", shards.count(),
                                                  fmt::join(missing, ", ")));
  }
  return summary.has_faults() ? 1 : 0;
}

}  // namespace mazebench
