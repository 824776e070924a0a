// What the rivals for shortest paths share: each cell's least known cost, and the three tasks on top of that.
#pragma once

#include <cmath>
#include <queue>

#include "mazebench/algorithms/rivals/team.hpp"
#include "mazebench/algorithms/support/best_first.hpp"
#include "mazebench/algorithms/support/cost_guide.hpp"

namespace mazebench::inline algorithms {

// No Cost has its top bit set.
inline constexpr Cost unreached = ~Cost{0} >> 1;

// A cell, and the cost of a way to it.
struct Offer {
  Cost cost;
  Point cell;
};

// A cell that waits to be expanded. It is stale if the cell has since got a lower cost.
struct Candidate {
  // Of equal priorities the deeper comes first.
  bool comes_after(const Candidate& other) const {
    return priority != other.priority ? priority > other.priority : cost < other.cost;
  }

  Cost priority;
  Cost cost;
  Point cell;
};

struct ComesAfter {
  bool operator()(const Candidate& a, const Candidate& b) const { return a.comes_after(b); }
};
using CandidateHeap = std::priority_queue<Candidate, std::vector<Candidate>, ComesAfter>;

// One thread's counts, which go to the probe when it is done.
struct Expansions {
  void report(auto& probe, ThreadSteps& steps) const {
    probe.count("generated", generated);
    probe.count("reexpanded", repeated);
    steps.add(all);
  }

  std::uint64_t all = 0;
  std::uint64_t repeated = 0;
  std::uint64_t generated = 0;
};

// The labels of one search. Any thread may use them.
template <class Guide, class Goals>
class Labels {
 public:
  // They are kept in `zeros`, one for each cell. So a field needs no second array.
  Labels(const Grid& grid, Moves moves, const Guide& guide, const Goals& goals, double* zeros)
      : grid_(grid),
        moves_(moves),
        guide_(guide),
        goals_(goals),
        words_(reinterpret_cast<std::uint64_t*>(zeros)) {}

  const Guide& guide() const { return guide_; }
  Cost cost(Point cell) const { return cost_in(word(cell).load(std::memory_order_relaxed)); }
  bool is_stale(Point cell, Cost offered) const { return cost(cell) < offered; }

  // The cost of the best goal so far. A candidate with no lower priority cannot improve on it.
  Cost incumbent() const { return incumbent_.load(std::memory_order_relaxed); }

  Candidate candidate(Point cell, Cost cost) const {
    return {guide_.priority(cost, goals_.apart(cell, moves_)), cost, cell};
  }

  // Whether the cost was lower than the cell's label, which it then becomes.
  bool lower(Point cell, Cost cost) {
    const std::atomic_ref label = word(cell);
    std::uint64_t seen = label.load(std::memory_order_relaxed);
    do {
      if (cost_in(seen) <= cost) return false;
    } while (!label.compare_exchange_weak(seen, (seen & was_expanded) | (unreached - cost),
                                          std::memory_order_relaxed));
    if (goals_.contains(cell)) {
      for (Cost best = incumbent(); cost < best && !incumbent_.compare_exchange_weak(best, cost);) {
      }
    }
    return true;
  }

  // Fetches what expanding this cell will read. Cells that follow each other lie far apart on the frontier.
  void prefetch_round(Point cell) const {
    for (int y = std::max(0, cell.y - 1); y < std::min(grid_.height(), cell.y + 2); ++y) {
      prefetch_line(&words_[grid_.index_of({cell.x, y})]);
      prefetch_line(grid_.row(y) + (cell.x >> 6));
      if constexpr (requires { guide_.prefetch(cell); }) guide_.prefetch({cell.x, y});
    }
  }

  // Calls offer(neighbour, its cost by way of this cell) for each legal step.
  template <class AnyProbe>
  void expand(Point cell, Cost cost, AnyProbe& probe, Expansions& counts, const auto& offer) {
    const unsigned directions = legal_directions(grid_, moves_, cell);
    if constexpr (AnyProbe::counts) {
      probe.expand(cell);
      counts.all += 1;
      for_each_of(directions, [&](int) { ++counts.generated; });
      counts.repeated +=
          (word(cell).fetch_or(was_expanded, std::memory_order_relaxed) & was_expanded) != 0 ? 1 : 0;
    }
    // All costs are read first, since the compiler reads everything again after an atomic operation.
    std::array<Cost, all_steps.size()> offered{};
    for_each_of(directions, [&](int direction) { offered[direction] = after_step(cost, cell, direction); });
    for_each_of(directions, [&](int direction) { offer(cell + all_steps[direction], offered[direction]); });
  }

  // Of a label as it is kept.
  double distance_in(double label) const {
    const Cost cost = cost_in(std::bit_cast<std::uint64_t>(label));
    return cost == unreached ? HUGE_VAL : guide_.length(cost);
  }

  // Each step back goes to the neighbour that offers the least.
  Path path_to(Point goal) const {
    Trail trail;
    Point cell = goal;
    while (cost(cell) > 0) {
      std::pair<Cost, int> best{unreached, 0};
      for (unsigned rest = legal_directions(grid_, moves_, cell); rest != 0; rest &= rest - 1) {
        const int back = std::countr_zero(rest);
        const Point from = cell + all_steps[back];
        if (cost(from) < cost(cell))
          best = std::min(best, std::pair(after_step(cost(from), from, opposite(back)), back));
      }
      trail.push_back(static_cast<std::uint8_t>(best.second));
      cell = cell + all_steps[best.second];
    }
    turn_round(trail);
    return follow(cell, trail);
  }

 private:
  // A word holds how far the cost is below `unreached`, so that fresh pages need no filling.
  static constexpr std::uint64_t was_expanded = ~unreached;
  static Cost cost_in(std::uint64_t word) { return unreached - (word & unreached); }

  std::atomic_ref<std::uint64_t> word(Point cell) const {
    return std::atomic_ref(words_[grid_.index_of(cell)]);
  }

  // Unrolled, so that each step is a constant.
  static void for_each_of(unsigned directions, const auto& action) {
#pragma GCC unroll 8
    for (int direction = 0; direction < 8; ++direction) {
      if (direction == 4 && directions < 16) return;
      if ((directions >> direction & 1) != 0) action(direction);
    }
  }

  // A step too cheap to show in the sum must still raise it, or the walk back could circle.
  Cost after_step(Cost cost, Point from, int direction) const {
    return std::max(cost + 1, guide_.after_step(cost, from, direction));
  }

  const Grid& grid_;
  Moves moves_;
  const Guide& guide_;
  const Goals& goals_;
  std::uint64_t* words_;
  std::atomic<Cost> incumbent_ = unreached;
};

// A Search has settle(labels, sources, probe, steps), after which the best goal has its true cost, or without
// goals every cell has.
template <class Search, class Guide>
class LabelSolver {
 public:
  explicit LabelSolver(const Setup& setup, auto... for_guide)
      : grid_(setup.grid), moves_(setup.moves), guide_(setup, for_guide...), search_(setup) {}

  Path search(Query query, auto& probe) {
    return path_to(query.start, {query.goal}, OneGoal{query.goal}, probe);
  }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    return path_to(start, goals, GoalSet(goals), probe);
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe)
    requires Search::finds_fields
  {
    const auto timer = probe.phase("serial");
    const NoGoal none;
    DistanceField field = reserve_field(grid_);
    field.resize(grid_.cells());
    Labels labels(grid_, moves_, guide_, none, field.data());
    ThreadSteps steps;
    search_.settle(labels, first_candidates(labels, sources), probe, steps);
    steps.report(probe, 0);
    for (double& label : field) label = labels.distance_in(label);
    probe.add_work(field.size() / 8);
    return field;
  }

 private:
  static std::vector<Candidate> first_candidates(auto& labels, const std::vector<Point>& sources) {
    std::vector<Candidate> first;
    for (const Point source : sources) {
      if (labels.lower(source, 0)) first.push_back(labels.candidate(source, 0));
    }
    return first;
  }

  Path path_to(Point start, const std::vector<Point>& listed, const auto& goals, auto& probe) {
    const auto timer = probe.phase("serial");
    Buffer<double> zeros(grid_.cells());
    Labels labels(grid_, moves_, guide_, goals, zeros.data());
    ThreadSteps steps;
    search_.settle(labels, first_candidates(labels, {start}), probe, steps);
    const Point goal = *std::min_element(listed.begin(), listed.end(),
                                         [&](Point a, Point b) { return labels.cost(a) < labels.cost(b); });
    Path path = labels.cost(goal) == unreached ? Path{} : labels.path_to(goal);
    steps.report(probe, path.size());
    return path;
  }

  const Grid& grid_;
  Moves moves_;
  Guide guide_;
  Search search_;
};

template <class Search>
SolverInfo describe_rival(std::string name, std::string summary, std::vector<Parameter> parameters) {
  std::vector tasks{TaskKind::path, TaskKind::nearest};
  if (Search::finds_fields) tasks.push_back(TaskKind::field);
  return {.name = std::move(name),
          .summary = std::move(summary),
          .prepare =
              [](const Setup& setup) {
                return setup.costs.empty() ? prepare<LabelSolver<Search, ConsistentGuide<true>>>(setup)
                                           : prepare_with<LabelSolver<Search, CostGuide>>(setup, 1.0);
              },
          .shortest = true,
          .parallel = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .parameters = std::move(parameters),
          .expands = "cells",
          .costs = true,
          .tasks = std::move(tasks)};
}

}  // namespace mazebench::inline algorithms
