// What --skip-after-timeout remembers: the least size at which each contestant has timed out in each family.
#pragma once

#include <map>

#include "mazebench/bench/run/case_rows.hpp"

namespace mazebench::bench {

class Timeouts {
 public:
  // Any row may be given.
  void note(const Row& row);
  std::optional<Skip> skip_for(const Case& which) const;

 private:
  using Series = std::tuple<std::string, std::string, Contestant>;  // with the set and the family
  using Least = std::pair<std::int64_t, std::string>;               // the cells, and the row's disturbance

  std::map<Series, Least> least_;
};

}  // namespace mazebench::bench
