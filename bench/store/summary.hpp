// The table that ends a run. Its figures are the report's: medians over instances of medians over
// repetitions.
#pragma once

#include <map>
#include <ostream>
#include <set>

#include "mazebench/bench/store/case_totals.hpp"

namespace mazebench {

class Summary {
 public:
  void add(const CaseRows& rows);
  // The largest size of each family, or each set of maps as a whole, fastest solver first.
  void print(std::ostream& out) const;
  // Whether a solver was wrong or crashed.
  bool has_faults() const { return statuses_.contains("wrong") || statuses_.contains("crashed"); }

 private:
  using Counts = std::map<std::string, std::size_t>;
  // An instance, with all its scenarios. Format 1 has no sets, and keeps the scenarios apart.
  using Workload = std::pair<std::string, std::string>;
  using Figure = std::optional<double> (*)(const CaseTotals&);

  struct Repetitions {
    std::map<int, std::vector<CaseTotals>> cases;  // by repetition, one for each scenario
    Counts asked;                                  // by scenario
    std::set<std::pair<std::string, std::int64_t>> unsolved;
    bool was_wrong = false;
  };
  struct Entry {
    std::map<Workload, Repetitions> workloads;
    Counts failures;
    bool used_extra_cpu = false;
    bool has_more_threads_than_cores = false;
  };
  struct Family {
    double cells = 0;
    double width = 0;
    std::string size;
    std::string timing;
    std::map<Workload, Counts> queries{};  // by scenario
    std::map<std::pair<std::string, int>, Entry> entries{};

    bool is_weakly_scaled = false;

    void absorb(const Family& other);
    std::size_t problems() const;
    std::size_t solved_by(const Entry& entry) const;
    // A case that failed or is missing is infinitely costly. NaN if the figure was not measured.
    double median(const Entry& entry, Figure figure) const;
    void print(std::ostream& out, const std::string& title) const;
  };
  // The family, the set, and for a file its instance, since two maps can have one name.
  using FamilyKey = std::array<std::string, 3>;

  std::string title_of(const FamilyKey& key) const;

  std::map<FamilyKey, Family> families_;
  Counts statuses_;
};

std::string format_seconds(double seconds);

}  // namespace mazebench
