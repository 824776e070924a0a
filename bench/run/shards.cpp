#include "mazebench/bench/run/shards.hpp"

#include "mazebench/bench/plan/setting_keys.hpp"
#include "mazebench/bench/plan/sweep.hpp"
#include "mazebench/bench/run/joining.hpp"
#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/store/results_folder.hpp"

namespace mazebench::bench {

Record Shards::add(const std::filesystem::path& folder, bool is_output) {
  Json manifest = read_manifest(folder / manifest_name);
  Record record(folder, at_place(folder.string(), [&] { return columns_of(manifest); }));
  const bool complete = is_complete(manifest, record);
  at_place(fmt::format("cannot merge {}{}", is_output ? "into " : "", folder.string()), [&] {
    const Json shard = std::exchange(manifest["sweep"]["shard"], nullptr);
    if (joined_.is_null()) joined_ = manifest;
    require_same(manifest, joined_, "format_version", "the results format");
    for (const SettingKey& key : setting_keys()) {
      const std::string name(key.name);
      if (!joined_["sweep"].contains(name)) continue;
      // Where the inputs lie does not matter, if hashes show that they are the same.
      if (key.names_files() && format_of(manifest) > 1) manifest["sweep"][name] = joined_["sweep"][name];
      const bool may_grow =
          key.on_resume == SettingKey::OnResume::more_cases || key.on_resume == SettingKey::OnResume::highest;
      if (!is_output || !may_grow)
        require_same(manifest["sweep"], joined_["sweep"], name, "another sweep: " + name + " =");
    }
    require_same_files(manifest, joined_);
    manifest["files"] = joined_["files"];
    if (format_of(manifest) == 1) note_map_versions(manifest);
    if (manifest["sweep"] == joined_["sweep"]) note_shard(manifest, shard, complete);
    extend_manifest(joined_, manifest);
    // Each row names its own machine, so a merge may mix kinds.
    if (is_output) joined_["machine"] = manifest["machine"];
  });
  return record;
}

std::vector<int> Shards::missing() const {
  std::vector<int> shards;
  for (int shard = 0; shard < std::max(1, count_) && !has_whole_run_; ++shard) {
    if (!finished_.contains(shard)) shards.push_back(shard);
  }
  return shards;
}

// Format 1 does not say which file an instance comes from. But a name cannot have more grids than it has
// files.
void Shards::note_map_versions(const Json& manifest) {
  const Json maps = manifest["sweep"].value("maps", Json::array());
  const Json scenarios = manifest["sweep"].value("scenarios", Json::array());
  for (const auto& [instance, hash] : manifest["query_hashes"].items()) {
    const std::size_t at = instance.rfind('@');
    const std::string name = instance.substr(0, at);
    const std::size_t slash = instance.find('/', at);
    const std::string file = slash == std::string::npos ? name : instance.substr(slash + 1);
    const Json& listed = slash == std::string::npos ? maps : scenarios;
    const auto is_named = [&](const Json& path) {
      return path.is_string() && std::filesystem::path(path.get<std::string>()).filename() == file;
    };
    std::set<std::string>& versions = map_versions_[{name, file}];
    versions.insert(instance);
    if (std::ssize(versions) >
        std::max<std::ptrdiff_t>(1, std::count_if(listed.begin(), listed.end(), is_named)))
      fail("a map has changed: the runs have {}", fmt::join(versions, " and "));
  }
}

void Shards::note_shard(Json& manifest, const Json& text, bool complete) {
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
  } else if (const int count = manifest.value("shard_count", 0); count > 0 && manifest["complete"] == false) {
    // An earlier merge.
    use_count(count);
    const std::set<int> lacking = manifest["missing_shards"];
    for (int shard = 0; shard < count; ++shard) {
      if (!lacking.contains(shard)) finished_.insert(shard);
    }
  }
}

}  // namespace mazebench::bench
