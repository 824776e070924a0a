// A plan is a sequence of cases. It is enumerated as it is needed, and never held whole.
#pragma once

#include "mazebench/bench/plan/instance.hpp"
#include "mazebench/bench/plan/roster.hpp"

namespace mazebench::bench {

// One solver on one number of threads.
struct Contestant {
  std::string solver;
  int threads;

  friend auto operator<=>(const Contestant&, const Contestant&) = default;
};

// The unit that is measured, stored and resumed: all the instance's queries, after one preparation.
struct Case {
  const Instance& instance;
  const Contestant& contestant;
  int repetition;
  std::optional<Point> base_size{};  // under weak scaling

  std::uint64_t key() const;
};

// What the cases are made from.
struct PlanLists {
  struct Generator {
    std::string spec;
    std::string canonical_spec;
    std::string folder{};  // if its mazes are stored
  };
  struct Solver {
    std::string spec;
    bool parallel;
  };

  std::vector<Instance> files{};
  std::vector<Generator> generators{};
  std::vector<Point> sizes{};
  std::vector<std::uint64_t> seeds{};
  std::size_t random_queries = 0;
  std::vector<Solver> solvers{};
  std::vector<int> threads{};
  int repetitions = 1;
  bool weak_scaling = false;
  Shard shard{};
};

class Plan {
 public:
  explicit Plan(PlanLists lists);

  const PlanLists& lists() const { return lists_; }
  int most_threads() const;

  // The cases of each of this shard's instances, by ascending size, until one does not hold. They are
  // shuffled by the instance's name, so that drift in the machine favours no solver. They last only for the
  // call.
  bool all_instances_cases(const std::function<bool(std::span<const Case>)>& holds) const;
  void for_each_case(const std::function<void(const Case&)>& visit) const;
  // Throws InputError if a stored generator lacks a maze.
  void require_stored_mazes() const;

 private:
  std::optional<Point> base_of(Point size, int threads) const;
  bool all_instances(const std::function<bool(const Instance&)>& holds) const;

  PlanLists lists_;
  std::vector<Contestant> contestants_;
};

// Reads every file once, so that bad input is found before anything is measured. `stored` are the files that
// the results folder has. Throws InputError.
Plan make_plan(const Sweep& sweep, const Roster& roster, const Catalog& catalog,
               const std::vector<Instance>& stored);

}  // namespace mazebench::bench
