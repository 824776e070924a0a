// The table that ends a run.
#pragma once

#include <map>
#include <ostream>

#include "mazebench/bench/store/row.hpp"

namespace mazebench {

class Summary {
 public:
  void add(const Json& row);
  // The largest size of each family, fastest solver first.
  void print(std::ostream& out) const;
  // Whether a solver was wrong or crashed.
  bool has_faults() const { return statuses_.contains("wrong") || statuses_.contains("crashed"); }

 private:
  using Counts = std::map<std::string, std::size_t>;

  struct Entry {
    std::vector<float> prepare_s, search_s, total_s, heap_bytes, stack_bytes;
    Counts failures;
  };
  struct Family {
    double cells = 0;
    std::string size;
    std::map<std::pair<std::string, int>, Entry> entries;
  };

  static void print_family(std::ostream& out, const Family& family);

  std::map<std::string, Family> families_;
  Counts statuses_;
};

std::string format_seconds(double seconds);

}  // namespace mazebench
