// The figures that end a run. They are the report's: medians over instances of medians over
// repetitions.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <ostream>
#include <set>
#include <span>

#include "mazebench/bench/store/overview.hpp"

namespace mazebench::bench {

class Summary {
 public:
  void add(const CaseTotals& totals);
  // The largest size of each family, or each set of maps as a whole, fastest solver first.
  void print(std::ostream& out) const;
  // Whether a solver was wrong or crashed.
  bool has_faults() const { return statuses_.contains("wrong") || statuses_.contains("crashed"); }

 private:
  // A hash of an instance, with all its scenarios. Format 1 has no sets, and keeps the scenarios apart.
  using Workload = std::uint64_t;
  // A workload, and a hash of one of its scenarios.
  using Part = std::pair<Workload, std::uint64_t>;
  using Figure = Overview::Figure;
  using enum Overview::Figure;

  // One case. There may be millions, so it holds no text.
  struct Sample {
    Part part;
    int repetition;
    std::uint32_t queries;
    // Infinite if it failed, and NaN if the figure was not measured.
    std::array<double, figure_count> figures;
  };
  struct Entry {
    // By their parts.
    std::vector<const Sample*> sorted() const;
    std::size_t solved() const;

    std::deque<Sample> samples;
    std::set<std::pair<Part, std::int64_t>> unsolved;
    std::set<Workload> wrong;
    StatusCounts failures;
    bool used_extra_cpu = false;
    bool has_more_threads_than_cores = false;
  };
  struct Family {
    double cells = 0;
    double width = 0;
    std::string size;
    std::string timing;
    std::map<Part, std::uint32_t> queries{};
    std::map<std::pair<std::string, int>, Entry> entries{};

    bool is_weakly_scaled = false;
    Row::Whole seed{};  // of one of its mazes

    void absorb(const Family& other);
    std::size_t workloads() const;
    std::size_t problems() const;

    // A case that failed or is missing is infinitely costly.
    std::map<Workload, double> medians(const Entry& entry, Figure figure) const;
    double median(const Entry& entry, Figure figure) const;
    // A geometric mean of ratios paired by workload. NaN unless both solved everything.
    double times_faster(const Entry& entry, const Entry& baseline) const;
    // It refers to this family.
    Overview::Column column(const std::string& title) const;
  };
  // The family, the set, and for a file its instance, since two maps can have one name.
  using FamilyKey = std::array<std::string, 3>;

  std::string title_of(const FamilyKey& key) const;

  std::map<FamilyKey, Family> families_;
  StatusCounts statuses_;
};

}  // namespace mazebench::bench
