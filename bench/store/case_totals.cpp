#include "mazebench/bench/store/case_totals.hpp"

namespace mazebench::bench {

CaseTotals totals_of(const CaseRows& rows) {
  CaseTotals totals{.rows = rows.count};
  double prepare_cpu_s = 0;
  for (std::size_t place = 0; place < rows.count; ++place) {
    const Row row = rows.make(place);
    const std::string status(to_string(row.status));
    if (++totals.statuses[status] == 1 && (place == 0 || row.status == Status::ok)) totals.sample = row;
    totals.used_extra_cpu = totals.used_extra_cpu || row.extra_cpu_s.has_value();
    if (row.skip_cause == "bad_query") continue;
    ++totals.queries;
    if (row.status != Status::ok) {
      ++totals.failures[status];
      totals.unsolved.push_back(row.query);
      continue;
    }
    totals.prepare_s += row.prepare_s.value();
    totals.search_s += row.search_s.value();
    totals.cpu_s += row.cpu_s.value();
    prepare_cpu_s += row.prepare_cpu_s.value();
    totals.heap_bytes = std::max(totals.heap_bytes, row.heap_bytes);
    totals.stack_bytes = std::max(totals.stack_bytes, row.stack_bytes);
    totals.memory_bytes = std::max(totals.memory_bytes, row.memory_bytes);
  }
  if (!totals.is_solved()) return totals;

  // Every row repeats the one preparation.
  const auto queries = static_cast<double>(totals.queries);
  totals.prepare_s /= queries;
  totals.search_s /= queries;
  const Row& any = totals.sample;
  const double teardown_s = any.teardown_s.value_or(0);
  totals.total_s = (any.build_s.value_or(0) + totals.prepare_s + teardown_s) / queries + totals.search_s;
  const double once_cpu_s = any.build_cpu_s.value_or(0) + prepare_cpu_s / queries + teardown_s;
  totals.cpu_s = (totals.cpu_s - prepare_cpu_s + once_cpu_s) / queries;
  return totals;
}

}  // namespace mazebench::bench
