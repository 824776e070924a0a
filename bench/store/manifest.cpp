#include "mazebench/bench/store/manifest.hpp"

#include <map>
#include <set>

#include "mazebench/bench/store/format_1.hpp"
#include "mazebench/bench/store/moved_inputs.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench {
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
    return text.substr(0, text.find('='));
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

// Keeping the order of keys costs time that is quadratic in their number, and there is a hash for each
// instance.
Json parse_with_sorted_hashes(std::string_view text) {
  const auto sorted = is_too_deep(text) ? nlohmann::json() : nlohmann::json::parse(text, nullptr, false);
  if (!sorted.is_object() || !sorted.contains("grid_hashes")) return parse_json(text);
  Json manifest = Json::parse(text, [](int depth, Json::parse_event_t event, const Json& value) {
    return depth != 1 || event != Json::parse_event_t::key || value != "grid_hashes";
  });
  manifest["grid_hashes"] = Json(sorted["grid_hashes"]);
  return manifest;
}

}  // namespace

Json parse_manifest(std::string_view text) {
  Json manifest = parse_with_sorted_hashes(text);
  if (manifest.is_discarded()) fail("this is not valid JSON; is the file cut off?");
  if (!manifest.is_object() || !manifest["format_version"].is_number_integer())
    fail("this is no mazebench manifest: it has no format_version");
  if (manifest["format_version"] < 1 || manifest["format_version"] > format_version) {
    fail("format version {} is {} this mazebench reads (version {}); upgrade mazebench",
         manifest["format_version"].dump(),
         manifest["format_version"] > format_version ? "newer than" : "not one that", format_version);
  }
  for (const char* part :
       {"sweep", "machine", "build", "solvers", "pictures", "query_hashes", "grid_hashes"}) {
    if (!manifest[part].is_object()) fail("the manifest is damaged: '{}' is missing", part);
  }
  if (!manifest["starts"].is_array()) fail("the manifest is damaged: 'starts' is missing");
  if (format_of(manifest) == 1) upgrade_from_format_1(manifest);
  if (!manifest["generators"].is_object()) fail("the manifest is damaged: 'generators' is missing");
  const Json& files = manifest["files"];
  if (!files.is_array() ||
      !std::all_of(files.begin(), files.end(), [](const Json& file) { return file.is_object(); }))
    fail("the manifest is damaged: 'files' is missing");
  const Json& columns = manifest["columns"];
  const auto is_named = [](const Json& column) {
    return column.is_object() && column.value("name", Json()).is_string();
  };
  if (!columns.is_array() || !std::all_of(columns.begin(), columns.end(), is_named))
    fail("the manifest is damaged: 'columns' is missing");
  return manifest;
}

Json read_manifest(const std::filesystem::path& file) {
  const std::string text = read_file(file, 1 << 30);
  Json manifest = at_place(file.string(), [&] { return parse_manifest(text); });
  try {
    follow_moved_inputs(manifest, file.parent_path());
  } catch (const Json::exception& error) {
    fail("{}: the manifest is damaged: {}", file.string(), error.what());
  }
  return manifest;
}

void require_same(const Json& old, const Json& other, const std::string& key, std::string_view what) {
  const Json before = old.value(key, Json());
  const Json now = other.value(key, Json());
  if (before != now) fail("it was run with {} {:.100}, not {:.100}", what, to_text(before), to_text(now));
}

void extend_sweep(Json& sweep, const Json& more) {
  const bool is_shard = !more.value("shard", Json()).is_null();
  const bool is_weak = more.value("weak_scaling", Json()) == true;
  for (const auto& [key, value] : more.items()) {
    // More instances would be dealt to the shards differently.
    const bool may_grow = key == "solvers" || (key == "threads" && !is_weak) || !is_shard;
    if (key == "repetitions") {
      sweep[key] = std::max(sweep[key], value);
    } else if ((key == "program" || key == "build") && value.is_array() && sweep[key].is_array()) {
      update_labelled(sweep[key], value);
    } else if (value.is_array() && sweep[key].is_array() && may_grow) {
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

}  // namespace mazebench
