#include "mazebench/bench/store/benchmark_json.hpp"

#include "mazebench/common/text.hpp"

namespace mazebench::bench {

BenchmarkJson::BenchmarkJson(std::ostream& out, const Json& manifest)
    : out_(out), repetitions_(manifest["sweep"].value("repetitions", Json())) {
  const Json& machine = manifest["machine"];
  const Json context{{"date", manifest.value("created", Json())},
                     {"host_name", machine.value("host", Json())},
                     {"executable", "mazebench"},
                     {"num_cpus", machine.value("hardware_threads", machine.value("cores", Json()))},
                     {"library_build_type", lower_case(manifest["build"].value("type", ""))}};
  out_ << "{\"context\": " << to_text(context) << ",\n\"benchmarks\": [";
}

void BenchmarkJson::add(const CaseTotals& totals) {
  left_out_ += totals.unsolved.empty() ? 0 : 1;
  if (!totals.is_solved()) return;
  const Row& row = totals.sample;
  const std::string queries =
      totals.rows == 1 ? fmt::format("query:{}", row.query) : fmt::format("queries:{}", totals.queries);
  const std::string name = fmt::format("{}/{}{}{}/{}/threads:{}", row.solver, row.instance,
                                       row.scenario.empty() ? "" : "/", row.scenario, queries, row.threads);
  const auto nanoseconds = [](double seconds) { return std::round(1e10 * seconds) / 10; };
  const Json entry{{"name", name},
                   {"run_name", name},
                   {"run_type", "iteration"},
                   {"repetitions", repetitions_},
                   {"repetition_index", row.repetition},
                   {"threads", row.threads},
                   {"iterations", row.iterations.value()},
                   {"real_time", nanoseconds(totals.total_s)},
                   {"cpu_time", nanoseconds(totals.cpu_s)},
                   {"time_unit", "ns"}};
  out_ << (std::exchange(empty_, false) ? "\n" : ",\n") << to_text(entry);
}

void BenchmarkJson::close() { out_ << "\n],\n\"cases_left_out\": " << left_out_ << "}\n"; }

}  // namespace mazebench::bench
