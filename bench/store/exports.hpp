// The rows in other tools' formats.
#pragma once

#include <ostream>

#include "mazebench/bench/store/row.hpp"

namespace mazebench {

void write_csv_header(std::ostream& out);
void write_csv_row(std::ostream& out, const Json& row);

// Google Benchmark's format, written row by row. It holds the `ok` rows, with preparation plus search as the
// time.
class BenchmarkJson {
 public:
  BenchmarkJson(std::ostream& out, const Json& manifest);
  void add(const Json& row);
  void close();

 private:
  std::ostream& out_;
  Json repetitions_;
  bool empty_ = true;
};

}  // namespace mazebench
