// benchmark.json
#pragma once

#include <ostream>

#include "mazebench/bench/store/case_totals.hpp"
#include "mazebench/bench/store/json.hpp"

namespace mazebench::bench {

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

}  // namespace mazebench::bench
