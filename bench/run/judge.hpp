// The right answers to an instance's queries, each found at most once and only if it is needed.
#pragma once

#include "mazebench/bench/measure/supervisor.hpp"
#include "mazebench/bench/plan/plan.hpp"

namespace mazebench {

class Judge {
 public:
  Judge(const Instance& instance, const Plan::Loaded& loaded, Moves moves);

  // Turns an `ok` outcome into `wrong` if its answer is, and says so in its reason if the scenario file is.
  void judge(std::size_t query, Outcome& outcome, bool promises_shortest);
  // Empty if there is no path, or if no solver's answer has needed it yet.
  Answer optimal(std::size_t query);

  // Logs the scenario rows whose lengths proved wrong.
  void log_file_faults() const;

 private:
  enum class Source : std::uint8_t { none, published, reference };
  struct Known {
    Source source = Source::none;
    Answer answer;
    std::string file_fault;
  };

  const ScenarioRow* published(std::size_t query) const;
  void search(std::size_t query);

  const Instance& instance_;
  const Plan::Loaded& loaded_;
  Moves moves_;
  std::vector<Known> known_;
};

}  // namespace mazebench
