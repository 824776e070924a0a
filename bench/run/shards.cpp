#include "mazebench/bench/run/shards.hpp"

#include "mazebench/bench/plan/setting_keys.hpp"
#include "mazebench/bench/plan/sweep.hpp"
#include "mazebench/bench/run/joining.hpp"
#include "mazebench/bench/store/format_1.hpp"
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
      if (key.names_files() && !is_of_format_1(manifest)) manifest["sweep"][name] = joined_["sweep"][name];
      const bool may_grow =
          key.on_resume == SettingKey::OnResume::more_cases || key.on_resume == SettingKey::OnResume::highest;
      if (!is_output || !may_grow)
        require_same(manifest["sweep"], joined_["sweep"], name, "another sweep: " + name + " =");
    }
    require_same_files(manifest, joined_);
    manifest["files"] = joined_["files"];
    if (manifest["sweep"] == joined_["sweep"]) note_shard(manifest, shard, complete);
    extend_manifest(joined_, manifest);
    if (is_of_format_1(joined_)) require_a_file_for_each_grid(joined_);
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
