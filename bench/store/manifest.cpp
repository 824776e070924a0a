#include "mazebench/bench/store/manifest.hpp"

#include "mazebench/bench/store/format_1.hpp"
#include "mazebench/bench/store/moved_inputs.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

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
  if (is_of_format_1(manifest)) upgrade_from_format_1(manifest);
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

}  // namespace mazebench::bench
