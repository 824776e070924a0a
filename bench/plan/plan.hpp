// The instances and cases of a sweep. A plan holds names, never mazes.
#pragma once

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/plan/sweep.hpp"
#include "mazebench/grid/formats/scenario.hpp"

namespace mazebench {

struct PlannedQuery {
  std::int64_t number = 0;
  std::optional<Query> ends{};  // known once the maze is loaded
  std::optional<ScenarioRow> published{};
  std::string fault{};  // why it cannot be asked
};

// One maze with the queries of one source.
struct Instance {
  std::string name;
  std::string family;
  Point size;
  std::optional<std::uint64_t> seed{};  // if generated
  std::string file{};                   // if not
  std::string scenario{};
  // For a file. A generated maze gets its queries when it is made.
  std::vector<PlannedQuery> queries{};

  std::int64_t cells() const { return std::int64_t{size.x} * size.y; }
};

// One solver on one number of threads.
struct Contestant {
  std::string solver;
  SolverChoice choice;
  int threads;
};

struct Case {
  std::size_t contestant;
  int repetition;
};

class Plan {
 public:
  // Reads every file once, so that bad input is found before anything is measured. Throws InputError.
  Plan(Sweep sweep, const Catalog& catalog);

  const Sweep& sweep() const { return sweep_; }
  const Catalog& catalog() const { return catalog_; }
  // This shard's, by ascending size.
  const std::vector<Instance>& instances() const { return instances_; }
  const std::vector<Contestant>& contestants() const { return contestants_; }

  // Shuffled by the instance's name, so that drift in the machine favours no solver.
  std::vector<Case> cases(const Instance& instance) const;
  std::size_t cases_per_instance() const { return contestants_.size() * sweep_.repetitions; }
  std::vector<std::int64_t> query_numbers(const Instance& instance) const;

  struct Loaded {
    Grid grid;
    std::vector<PlannedQuery> queries;
  };
  Loaded load(const Instance& instance) const;

 private:
  void add_generated();

  Sweep sweep_;
  const Catalog& catalog_;
  std::vector<Instance> instances_;
  std::vector<Contestant> contestants_;
};

}  // namespace mazebench
