#include "mazebench/bench/store/exports.hpp"

#include "mazebench/common/text.hpp"

namespace mazebench {
namespace {

std::string csv_cell(const Json& value) {
  if (!value.is_string()) return value.is_null() ? "" : value.dump();
  std::string text = value;
  // A spreadsheet would run it as a formula.
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(text.begin(), '\'');
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  return fmt::format("\"{}\"", fmt::join(split(text, '"'), "\"\""));
}

void write_csv_line(std::ostream& out, const std::vector<std::string>& columns, auto cell_of) {
  const char* separator = "";
  for (const std::string& column : columns) out << std::exchange(separator, ",") << cell_of(column);
  out << '\n';
}

}  // namespace

void write_csv_header(std::ostream& out, const std::vector<std::string>& columns) {
  write_csv_line(out, columns, [](const std::string& column) { return csv_cell(column); });
}

void write_csv_row(std::ostream& out, const Json& row, const std::vector<std::string>& columns) {
  write_csv_line(out, columns, [&](const std::string& column) {
    const auto value = row.find(column);
    return value == row.end() ? "" : csv_cell(*value);
  });
}

BenchmarkJson::BenchmarkJson(std::ostream& out, const Json& manifest)
    : out_(out), repetitions_(manifest["sweep"].value("repetitions", Json())) {
  const Json& machine = manifest["machine"];
  const Json context{{"date", manifest.value("created", Json())},
                     {"host_name", machine.value("host", Json())},
                     {"executable", "mazebench"},
                     {"num_cpus", machine.value("cores", Json())},
                     {"library_build_type", lower_case(manifest["build"].value("type", ""))}};
  out_ << "{\"context\": " << to_text(context) << ",\n\"benchmarks\": [";
}

void BenchmarkJson::add(const CaseTotals& totals) {
  left_out_ += totals.unsolved.empty() ? 0 : 1;
  if (!totals.is_solved()) return;
  const Json& row = totals.sample;
  const std::string scenario = text_of(row, "scenario");
  const std::string queries =
      totals.rows == 1 ? "query:" + row["query"].dump() : fmt::format("queries:{}", totals.queries);
  const std::string name =
      fmt::format("{}/{}{}{}/{}/threads:{}", text_of(row, "solver"), text_of(row, "instance"),
                  scenario.empty() ? "" : "/", scenario, queries, row["threads"].dump());
  const auto nanoseconds = [](double seconds) { return std::round(1e10 * seconds) / 10; };
  const Json entry{{"name", name},
                   {"run_name", name},
                   {"run_type", "iteration"},
                   {"repetitions", repetitions_},
                   {"repetition_index", row["repetition"]},
                   {"threads", row["threads"]},
                   {"iterations", row["iterations"]},
                   {"real_time", nanoseconds(totals.total_s)},
                   {"cpu_time", nanoseconds(totals.cpu_s)},
                   {"time_unit", "ns"}};
  out_ << (std::exchange(empty_, false) ? "\n" : ",\n") << to_text(entry);
}

void BenchmarkJson::close() { out_ << "\n],\n\"cases_left_out\": " << left_out_ << "}\n"; }

}  // namespace mazebench
