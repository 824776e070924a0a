#include "mazebench/bench/run/joining.hpp"

#include <map>
#include <set>

#include "mazebench/bench/plan/setting_keys.hpp"
#include "mazebench/bench/store/results_folder.hpp"
#include "mazebench/bench/system/labels.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

void add_missing(Json& list, const Json& more) {
  std::set<Json> present(list.begin(), list.end());
  for (const Json& item : more) {
    if (present.insert(item).second) list.push_back(item);
  }
}

Json file_key(const Json& file) {
  return Json::array({file.value("instance", Json()), file.value("scenario", Json())});
}

std::set<Json> file_keys(const Json& manifest) {
  std::set<Json> keys;
  for (const Json& file : manifest.value("files", Json::array())) keys.insert(file_key(file));
  return keys;
}

// A file that is known may have moved, and its old path must then leave the sweep.
void extend_files(Json& manifest, const Json& files) {
  Json& stored = manifest["files"];
  std::map<Json, std::size_t> places;
  for (const Json& file : stored) places.emplace(file_key(file), places.size());
  std::set<Json> unused;
  for (const Json& file : files) {
    const std::size_t place = places.emplace(file_key(file), stored.size()).first->second;
    if (place < stored.size()) unused.insert(stored[place].value("source", Json()));
    stored[place] = file;
  }
  for (const Json& file : stored) unused.erase(file.value("source", Json()));
  for (const char* key : {"maps", "scenarios"}) {
    if (Json& paths = manifest["sweep"][key]; paths.is_array())
      std::erase_if(paths.get_ref<Json::array_t&>(), [&](const Json& path) { return unused.contains(path); });
  }
}

// The entries are LABEL=PLACE. A program may move, since its hashes say whether it is the same.
void update_labelled(Json& list, const Json& more) {
  const auto label_of = [](const Json& entry) {
    const std::string text = entry.is_string() ? entry.get<std::string>() : "";
    return text.substr(0, end_of_label(text));
  };
  for (const Json& entry : more) {
    const auto known = std::find_if(list.begin(), list.end(),
                                    [&](const Json& own) { return label_of(own) == label_of(entry); });
    if (known == list.end()) {
      list.push_back(entry);
    } else {
      *known = entry;
    }
  }
}

// The first files of "code" are those that were found before anything was measured. Later ones were seen in
// passing, so either run may lack them.
void extend_code(const std::string& name, Json& stored, const Json& program) {
  const auto first_unknown = [](const Json& own, const Json& other) -> std::string {
    std::size_t left = own.value("code_at_start", 0);
    for (const auto& [file, hash] : own["code"].items()) {
      if (left-- == 0) break;
      if (!other["code"].contains(file)) return file;
    }
    return "";
  };
  if (!stored["code"].is_object() || !program["code"].is_object())
    fail("the manifest is damaged: a program has no 'code'");
  if (const std::string old = first_unknown(stored, program), now = first_unknown(program, stored);
      !old.empty() && !now.empty())
    fail("the program {} has changed: it runs {}, where it ran {}", name, in_quotes(now), in_quotes(old));
  for (const auto& [file, hash] : program["code"].items()) {
    if (stored["code"].value(file, hash) != hash)
      fail("the program {} has changed: '{}' is not the file that it was run with", name, file);
    stored["code"][file] = hash;
  }
}

// A file that only the later run has is one that the program has written.
void extend_programs(Json& manifest, const Json& programs) {
  const auto is_described = [](const Json& program) {
    return program.is_object() && program.value("files", Json()).is_object();
  };
  if (!programs.is_object() || !manifest["programs"].is_object())
    fail("the manifest is damaged: 'programs' is missing");
  for (const auto& [name, program] : programs.items()) {
    Json& stored = manifest["programs"][name];
    if (stored.is_null()) stored = program;
    if (!is_described(stored) || !is_described(program))
      fail("the manifest is damaged: a program has no 'files'");
    require_same(stored, program, "command", "another program " + name + ":");
    for (const auto& [word, hash] : stored["files"].items()) {
      if (program["files"].value(word, Json()) != hash)
        fail("the program {} has changed: {} is not the file that it was run with", name, in_quotes(word));
    }
    if (program.contains("code")) extend_code(name, stored, program);
    stored["folder"] = program.value("folder", Json());
  }
}

}  // namespace

void require_same(const Json& old, const Json& other, const std::string& key, std::string_view what) {
  const Json before = old.value(key, Json());
  const Json now = other.value(key, Json());
  if (before != now) fail("it was run with {} {:.100}, not {:.100}", what, to_text(before), to_text(now));
}

void extend_sweep(Json& sweep, const Json& more) {
  using enum SettingKey::OnResume;
  const bool is_shard = !more.value("shard", Json()).is_null();
  for (const auto& [key, value] : more.items()) {
    auto rule = has_named(setting_keys(), key) ? find_named(setting_keys(), key, "key").on_resume : same;
    // Each thread count then has its own mazes.
    if (key == "threads" && more.value("weak_scaling", Json()) == true) rule = more_instances;
    const bool are_lists = value.is_array() && sweep[key].is_array();
    if (rule == highest) {
      sweep[key] = std::max(sweep[key], value);
    } else if (rule == by_label && are_lists) {
      update_labelled(sweep[key], value);
    } else if ((rule == more_cases || (rule == more_instances && !is_shard)) && are_lists) {
      add_missing(sweep[key], value);
    } else {
      require_same(sweep, more, key, "the setting " + key + " =");
    }
  }
}

void require_same_files(const Json& manifest, const Json& other) {
  const std::set<Json> ours = file_keys(manifest);
  const std::set<Json> theirs = file_keys(other);
  std::vector<Json> differing;
  std::set_symmetric_difference(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                                std::back_inserter(differing));
  if (!differing.empty()) fail("a map has changed: only one of the runs has {}", to_text(differing[0][0]));
}

void extend_manifest(Json& manifest, const Json& more) {
  require_same(manifest["build"], more["build"], "binary", "a different binary:");
  require_same(manifest, more, "format_version", "the format");
  require_same(manifest, more, "environment", "the environment");
  const Json builds = more.value("builds", Json::object());
  for (const auto& [label, build] : builds.items()) {
    Json& stored = manifest["builds"][label];
    if (stored.is_null()) stored = build;
    require_same(stored, build, "binary", "a different binary @" + label + ":");
  }
  if (more.contains("programs")) extend_programs(manifest, more["programs"]);
  extend_sweep(manifest["sweep"], more["sweep"]);
  // Other maps would be dealt to the shards differently.
  if (!manifest["sweep"].value("shard", Json()).is_null()) require_same_files(manifest, more);
  for (const auto& [name, hash] : more["query_hashes"].items()) {
    if (manifest["query_hashes"].value(name, hash) != hash)
      fail("it was run with other queries in {}", in_quotes(name));
  }
  for (const char* part : {"solvers", "pictures", "query_hashes"}) manifest[part].update(more[part]);
  add_missing(manifest["starts"], more["starts"]);
  manifest["generators"].update(more["generators"]);
  if (more.contains("generator_parameters"))
    manifest["generator_parameters"].update(more["generator_parameters"]);
  extend_files(manifest, more["files"]);
}

Json resumed_manifest(const std::filesystem::path& folder, const Json& manifest) {
  require_results_or_empty(folder);
  if (!std::filesystem::exists(folder / manifest_name)) return manifest;
  Json stored = read_manifest(folder / manifest_name);
  at_place(fmt::format("cannot add to {}", folder.string()), [&] {
    extend_manifest(stored, manifest);
    // A cluster may put a shard on another kind of node. With all its cases in view, no instance is left
    // mixed.
    if (manifest["sweep"].value("shard", Json()).is_null() || stored["sweep"] != manifest["sweep"])
      require_same(stored["machine"], manifest["machine"], "kind", "another kind of machine:");
  });
  return stored;
}

}  // namespace mazebench::bench
