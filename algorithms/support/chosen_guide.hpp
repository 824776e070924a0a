// The guide of a best-first search whose estimate and ties the user chooses, as textbooks compare them.
#pragma once

#include <cmath>
#include <numbers>

#include "mazebench/algorithms/support/best_first.hpp"
#include "mazebench/algorithms/support/cost_guide.hpp"

namespace mazebench::inline algorithms {

// In the order of their parameters' words.
enum class Heuristic : std::uint8_t { fitting, manhattan, octile, chebyshev, euclidean, zero };
enum class Ties : std::uint8_t { newest, oldest, deep, shallow };

inline Parameter heuristic_parameter() {
  return {.name = "heuristic",
          .summary = "the estimate of the way that is left; `fitting` is exact on open ground",
          .words = {"fitting", "manhattan", "octile", "chebyshev", "euclidean", "zero"}};
}

inline Parameter ties_parameter() {
  return {.name = "ties",
          .summary = "which of two equally good cells is expanded first",
          .words = {"newest", "oldest", "deep", "shallow"}};
}

inline Heuristic heuristic_of(const Parameters& parameters) {
  return static_cast<Heuristic>(parameters.integer("heuristic"));
}
inline Ties ties_of(const Parameters& parameters) { return static_cast<Ties>(parameters.integer("ties")); }

inline Cost estimate_of(Heuristic heuristic, Moves moves, Point apart) {
  switch (heuristic) {
    case Heuristic::fitting:
      return open_ground_cost(apart, diagonal_cost(moves));
    case Heuristic::manhattan:
      return open_ground_cost(apart, diagonal_cost(Moves::four));
    case Heuristic::octile:
      return open_ground_cost(apart, diagonal_cost(Moves::octile));
    case Heuristic::chebyshev:
      return open_ground_cost(apart, diagonal_cost(Moves::eight));
    case Heuristic::euclidean:
      return static_cast<Cost>(straight_cost * std::sqrt(1.0 * apart.x * apart.x + 1.0 * apart.y * apart.y));
    case Heuristic::zero:
      break;
  }
  return 0;
}

// By what factor the estimate can be too high. Each is at its worst along a diagonal.
inline double overestimate_of(Heuristic heuristic, Moves moves) {
  return std::max(1.0, static_cast<double>(estimate_of(heuristic, moves, {1, 1})) /
                           static_cast<double>(diagonal_cost(moves)));
}

// A binary heap, for priorities that may fall and for any rule of ties.
class TieHeap {
 public:
  explicit TieHeap(Ties ties) : ties_(ties) {}

  void reset(OpenCell first) {
    entries_.clear();
    push(first, 0);
  }
  bool empty() const { return entries_.empty(); }

  void push(OpenCell cell, Cost cost) {
    // Among equally deep cells the newest comes first.
    const Cost depth = ties_ == Ties::deep ? ~cost : ties_ == Ties::shallow ? cost : 0;
    entries_.push_back({cell, depth, ties_ == Ties::oldest ? ++pushes_ : ~++pushes_});
    std::push_heap(entries_.begin(), entries_.end(), comes_later);
  }

  OpenCell pop(const auto& /*is_obsolete*/) {
    std::pop_heap(entries_.begin(), entries_.end(), comes_later);
    const OpenCell first = entries_.back().cell;
    entries_.pop_back();
    return first;
  }

 private:
  struct Entry {
    OpenCell cell;
    Cost by_depth;
    std::uint64_t by_age;
  };

  static constexpr auto comes_later = [](const Entry& a, const Entry& b) {
    return std::tie(a.cell.priority, a.by_depth, a.by_age) > std::tie(b.cell.priority, b.by_depth, b.by_age);
  };

  Ties ties_;
  std::vector<Entry> entries_;
  std::uint64_t pushes_ = 0;
};

struct GuideChoices {
  using Queue = TieHeap;

  explicit GuideChoices(const Setup& setup)
      : moves(setup.moves), heuristic(heuristic_of(setup.parameters)), ties(ties_of(setup.parameters)) {}

  Queue make_queue(const Grid&) const { return TieHeap(ties); }
  Cost estimate(Point apart) const { return estimate_of(heuristic, moves, apart); }

  Moves moves;
  Heuristic heuristic;
  Ties ties;
};

// The estimate counts `weight` times. With an infinite weight it alone counts.
struct ChosenGuide : UnitSteps, GuideChoices {
  ChosenGuide(const Setup& setup, double given_weight, bool reopens)
      : UnitSteps{diagonal_cost(setup.moves)},
        GuideChoices(setup),
        weight(given_weight),
        keeps_closed(!reopens) {}

  Cost priority(Cost cost, Point apart) const {
    const Cost plain = estimate(apart);
    if (std::isinf(weight)) return plain;
    return cost + plain + static_cast<Cost>((weight - 1) * static_cast<double>(plain));
  }

  double weight;
  bool keeps_closed;
};

// With costs, the estimate also counts the least of them.
class ChosenCostGuide : public CostGuide, public GuideChoices {
 public:
  using GuideChoices::make_queue;
  using GuideChoices::Queue;

  ChosenCostGuide(const Setup& setup, double weight, bool reopens)
      : CostGuide(setup, weight, reopens),
        GuideChoices(setup),
        // No two heuristics agree on a knight's move.
        is_fitting_(estimate({2, 1}) == estimate_of(Heuristic::fitting, moves, {2, 1})) {}

  Cost priority(Cost cost, Point apart) const {
    // This rounds a diagonal as the steps do, so that equally good cells tie.
    if (is_fitting_) return CostGuide::priority(cost, apart);
    const double steps = UnitSteps::length(estimate(apart));
    return std::bit_cast<Cost>(std::bit_cast<double>(cost) + estimate_factor_ * units_.unit * steps);
  }

 private:
  bool is_fitting_;
};

}  // namespace mazebench::inline algorithms
