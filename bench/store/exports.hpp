// The rows in other tools' formats.
#pragma once

#include <ostream>

#include "mazebench/bench/store/case_totals.hpp"

namespace mazebench {

void write_csv_header(std::ostream& out, const std::vector<std::string>& columns);
void write_csv_row(std::ostream& out, const Json& row, const std::vector<std::string>& columns);

// Google Benchmark's format, written case by case, with the case's total as the time. It has no way to say
// that a case failed, so such cases are left out.
class BenchmarkJson {
 public:
  BenchmarkJson(std::ostream& out, const Json& manifest);
  void add(const CaseTotals& totals);
  void close();

  std::size_t cases_left_out() const { return left_out_; }

 private:
  std::ostream& out_;
  Json repetitions_;
  bool empty_ = true;
  std::size_t left_out_ = 0;
};

}  // namespace mazebench
