#include "mazebench/bench/store/case_totals.hpp"

namespace mazebench {
namespace {

bool is_bad_query(const Json& row) {
  if (row["status"] != "skipped") return false;
  if (row.contains("skip_cause")) return row["skip_cause"] == "bad_query";
  // Format 1 tells it only by the reason.
  return row["start_x"].is_null() || text_of(row, "reason").starts_with(text_of(row, "scenario") + ": line ");
}

}  // namespace

CaseTotals totals_of(const CaseRows& rows) {
  CaseTotals totals{.rows = rows.count};
  double prepare_cpu_s = 0;
  double build_cpu_s = 0;
  double teardown_s = 0;
  for (std::size_t place = 0; place < rows.count; ++place) {
    const Json row = rows.make(place);
    const std::string status = text_of(row, "status");
    if (++totals.statuses[status] == 1 && (place == 0 || status == "ok")) totals.sample = row;
    totals.used_extra_cpu = totals.used_extra_cpu || number_of(row, "extra_cpu_s").has_value();
    if (is_bad_query(row)) continue;
    ++totals.queries;
    if (status != "ok") {
      ++totals.failures[status];
      totals.unsolved.push_back(row["query"]);
      continue;
    }
    const double prepare_s = row["prepare_s"];
    const double search_s = row["search_s"];
    const double cpu_s = row["cpu_s"];
    totals.prepare_s += prepare_s;
    totals.search_s += search_s;
    totals.cpu_s += cpu_s;
    // Format 1 lacks the last two columns, so they are estimated from its others.
    prepare_cpu_s += number_of(row, "prepare_cpu_s")
                         .value_or(prepare_s > 0 ? cpu_s * prepare_s / (prepare_s + search_s) : 0);
    teardown_s = number_of(row, "teardown_s").value_or(0);
    totals.build_s = number_of(row, "build_s");
    totals.index_bytes = number_of(row, "index_bytes");
    build_cpu_s = number_of(row, "build_cpu_s").value_or(0);
    totals.heap_bytes = std::max(totals.heap_bytes, number_of(row, "heap_bytes"));
    totals.stack_bytes = std::max(totals.stack_bytes, number_of(row, "stack_bytes"));
    totals.memory_bytes = std::max(totals.memory_bytes, number_of(row, "memory_bytes"));
  }
  if (!totals.memory_bytes && totals.heap_bytes && totals.stack_bytes)
    totals.memory_bytes = *totals.heap_bytes + *totals.stack_bytes;
  if (!totals.is_solved()) return totals;

  // Every row repeats the one preparation.
  const auto queries = static_cast<double>(totals.queries);
  totals.prepare_s /= queries;
  totals.search_s /= queries;
  totals.total_s = (totals.build_s.value_or(0) + totals.prepare_s + teardown_s) / queries + totals.search_s;
  totals.cpu_s =
      (totals.cpu_s - prepare_cpu_s + prepare_cpu_s / queries + build_cpu_s + teardown_s) / queries;
  return totals;
}

}  // namespace mazebench
