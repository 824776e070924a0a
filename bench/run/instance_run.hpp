// The measurement of one instance: its maze is made, described and solved for reference once, for all its
// cases.
#pragma once

#include "mazebench/bench/measure/supervisor.hpp"
#include "mazebench/bench/run/case_rows.hpp"
#include "mazebench/bench/run/findings.hpp"
#include "mazebench/bench/run/index_cache.hpp"
#include "mazebench/bench/run/references.hpp"

namespace mazebench::bench {

class InstanceRun {
 public:
  InstanceRun(const Study& study, const RunContext& context, const Instance& instance,
              const IndexCache* cache, const std::filesystem::path& results);

  bool is_of(const Instance& instance) const { return instance.full_name() == name_; }
  const GridProblem& problem() const { return problem_; }
  const std::string& terrain_hash() const { return hash_; }

  // With a skip, nothing is measured. The rows can be made until the next case is run.
  CaseRows run(const Case& which, std::optional<Skip> skip);

  // Logs the scenario rows whose lengths proved wrong.
  void log_file_faults();

 private:
  std::vector<std::size_t> asking_order(int repetition) const;
  // Null for a solver that has none.
  Index* index_for(const Contestant& contestant, const Job& job);
  void run_judged(const Job& job, Index* index, double bound, Pass pass,
                  const std::vector<std::size_t>& places, Findings& findings);
  // Counts the queries that `timed_` has answered, unless `counted` has them.
  void count(Job job, Index* index, double bound, Findings& counted);
  void measure(const Case& which);
  Row row_of(const Case& which, const std::optional<Skip>& skip, std::size_t place);
  std::string file_fault(std::size_t place);

  const Study& study_;
  const RunContext& context_;
  const IndexCache* cache_;  // may be null
  std::string name_;
  std::string scenario_;
  LoadedInstance loaded_;
  GridProblem problem_;
  std::string hash_;
  std::vector<std::optional<Judge>> judges_;  // for the queries that can be asked
  std::optional<References> references_;
  std::optional<SharedProblem> shared_;
  std::optional<Structure> structure_;
  Row instance_columns_;
  // Of the latest case.
  Findings timed_;
  std::shared_ptr<const Findings> counted_;
  std::map<Contestant, UntimedRuns> untimed_runs_;
  std::map<Contestant, Index> indexes_;
};

}  // namespace mazebench::bench
