// Holds solvers' answers to one query against the right one, which it finds at most once.
#pragma once

#include "mazebench/algorithms/solver.hpp"
#include "mazebench/bench/trial/status.hpp"
#include "mazebench/bench/verify/verifier.hpp"
#include "mazebench/grid/scenario.hpp"

namespace mazebench::bench {

class Judge {
 public:
  // A legal path of the length that `trusted` states is taken as shortest, with no reference search. Any
  // other answer is still settled by one, so a solver is never blamed on the word of a file.
  Judge(const Grid& grid, Moves moves, Query query, const ScenarioRow* trusted = nullptr)
      : grid_(grid), query_(query), trusted_(trusted), moves_(moves) {}

  // `ok` or `wrong`. The path may be `bound` times as long as the shortest.
  Verdict judge(const CheckedPath& given, double bound);

  // Empty if there is no path, or if a length is trusted and no solver has answered yet.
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
  const Grid& grid_;
  Query query_;
  const ScenarioRow* trusted_;
  Answer optimal_;
  float search_s_ = 0;
  Moves moves_;
  bool has_searched_ = false;
};

}  // namespace mazebench::bench
