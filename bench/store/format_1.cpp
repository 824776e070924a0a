#include "mazebench/bench/store/format_1.hpp"

#include <filesystem>
#include <map>
#include <set>

#include "mazebench/bench/store/columns.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {

void upgrade_from_format_1(Json& manifest) {
  constexpr std::size_t columns = 41;
  manifest["columns"] = describe_columns(all_columns().first(columns));
  manifest["generators"] = Json::object();
  manifest["files"] = Json::array();
}

void upgrade_from_format_1(Row& row) {
  if (row.status == Status::skipped && (!row.start_x || row.reason.starts_with(row.scenario + ": line ")))
    row.skip_cause = "bad_query";
  if (row.status != Status::ok) return;
  const double wall_s = row.prepare_s.value() + row.search_s.value();
  row.prepare_cpu_s = wall_s > 0 ? row.cpu_s.value() * row.prepare_s.value() / wall_s : 0;
  if (row.heap_bytes && row.stack_bytes) row.memory_bytes = *row.heap_bytes + *row.stack_bytes;
}

void require_a_file_for_each_grid(const Json& manifest) {
  std::multiset<std::string> files;
  for (const char* key : {"maps", "scenarios"}) {
    for (const Json& path : manifest["sweep"].value(key, Json::array())) {
      if (path.is_string()) files.insert(std::filesystem::path(path.get<std::string>()).filename());
    }
  }
  std::map<std::pair<std::string, std::string>, std::set<std::string>> grids_by_name;
  // A key is MAP@HASH, or MAP@HASH/SCENARIO.
  for (const auto& [instance, hash] : manifest["query_hashes"].items()) {
    const std::size_t at = instance.rfind('@');
    const std::string map = instance.substr(0, at);
    const std::size_t slash = instance.find('/', at);
    const std::string file = slash == std::string::npos ? map : instance.substr(slash + 1);
    std::set<std::string>& grids = grids_by_name[{map, file}];
    grids.insert(instance);
    if (grids.size() > std::max<std::size_t>(1, files.count(file)))
      fail("a map has changed: the runs have {}", fmt::join(grids, " and "));
  }
}

}  // namespace mazebench::bench
