#include "mazebench/bench/store/format_1.hpp"

#include "mazebench/bench/store/columns.hpp"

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

}  // namespace mazebench::bench
