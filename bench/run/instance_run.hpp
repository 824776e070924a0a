// The measurement of one instance: its maze is made, described and solved for reference once, for all cases.
#pragma once

#include "mazebench/bench/run/judge.hpp"
#include "mazebench/bench/store/row.hpp"
#include "mazebench/bench/verify/structure.hpp"

namespace mazebench {

class InstanceRun {
 public:
  InstanceRun(const Plan& plan, const Instance& instance);

  const Grid& grid() const { return loaded_.grid; }
  const Judge& judge() const { return judge_; }

  // The rows of one case, for the queries at these places. With a reason to skip, nothing is measured.
  std::vector<Json> run(Case which, const std::vector<std::size_t>& queries, std::optional<std::string> skip);

 private:
  // The cold pass does not depend on the repetition, so each contestant has one.
  struct ColdPass {
    std::map<std::size_t, Outcome> outcomes;
    std::optional<MemoryPeaks> peaks;
  };

  std::map<std::size_t, Outcome> measure(const Contestant& contestant, Pass pass,
                                         const std::vector<std::size_t>& queries,
                                         std::optional<MemoryPeaks>& peaks);
  Json make_row(Case which, std::size_t query, Outcome outcome);

  const Plan& plan_;
  Plan::Loaded loaded_;
  Judge judge_;
  std::optional<SharedGrid> shared_;
  Structure structure_;
  Json shared_columns_ = empty_row();
  std::vector<ColdPass> cold_;
};

}  // namespace mazebench
