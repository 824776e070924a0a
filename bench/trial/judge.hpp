// Holds solvers' answers to one query against the right one, which it finds at most once.
#pragma once

#include "mazebench/algorithms/solver.hpp"
#include "mazebench/bench/trial/status.hpp"
#include "mazebench/bench/verify/tasks.hpp"
#include "mazebench/grid/scenario.hpp"

namespace mazebench::bench {

class Judge {
 public:
  // A legal path of the length that `trusted` states is taken as shortest, with no reference search. Any
  // other answer is still settled by one, so a solver is never blamed on the word of a file.
  Judge(const GridProblem& problem, Query query, const ScenarioRow* trusted = nullptr)
      : problem_(problem), query_(query), trusted_(trusted) {}

  // `ok` or `wrong`. The path may be `bound` times as long as the shortest.
  Verdict judge(const Checked& given, double bound);

  // Not found if there is no path, or if a length is trusted and no solver has answered yet.
  Answer optimal();
  // Whether the reference search has run, now or in an earlier run.
  bool has_searched() const { return has_searched_; }
  double search_seconds() const { return search_s_; }
  Query query() const { return query_; }

  // Does nothing the second time.
  void search();
  // Takes the answer of an earlier reference search.
  void recall(Answer optimal);

 private:
  const GridProblem& problem_;
  Query query_;
  const ScenarioRow* trusted_;
  Answer optimal_;
  float search_s_ = 0;
  bool has_searched_ = false;
};

}  // namespace mazebench::bench
