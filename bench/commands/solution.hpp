// One search of `solve`, in this process, where a debugger can follow it.
#pragma once

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/measure/index.hpp"
#include "mazebench/bench/outside/outside_solver.hpp"
#include "mazebench/bench/trial/trial.hpp"
#include "mazebench/grid/writers/gallery.hpp"

namespace mazebench::bench {

class Solution : TrialObserver {
 public:
  Solution(SolveOptions options, const SolverChoice& choice, const GridProblem& problem, Endpoints ends);
  const Verdict& verdict() const { return verdict_; }
  const DistanceField& field() const { return search_.reply.field; }
  void draw(const std::string& file);
  void draw(Gallery::Panel& panel);

  // In a second run, so that the times that are printed stay those without a probe.
  void trace(const std::string& file);
  void print_json(const std::vector<std::string>& notes) const;
  void print_problem(bool with_path) const;
  void print_outcome() const;

 private:
  Path goals() const { return has_one_goal(problem_.task) ? Path{ends_.query.goal} : problem_.goals; }

  // Of several, the one that was reached.
  std::optional<Point> goal() const;

  // In a second run, on the same threads. The path is that run's own, so it is judged too.
  Search explore_into(Picture& picture);
  void print_answer() const;
  Trial trial(std::optional<Probe> probe = {});
  void stage_ended(Stage stage, double seconds) override;
  void searched(Search& search) override { search_ = std::move(search); }

  SolveOptions options_;
  const SolverChoice& choice_;
  const GridProblem& problem_;
  const Grid& grid_;
  Endpoints ends_;
  int threads_;
  std::optional<Index> index_;
  std::optional<ScratchFolder> map_folder_;
  std::optional<OutsideLauncher> launcher_;
  Verdict verdict_;
  Search search_;
  Answer optimal_;
  double prepare_s_ = 0;
};

}  // namespace mazebench::bench
