// Returns a shortest path under any moves. Dijkstra's search, guided by the distance to the goal over open
// ground; ties go to the newest cell. On open maps it expands little more than the path. It loses in
// mazes, where that distance says nothing, and where few cells have the least cost.
//
// With a weight above 1, that distance counts so many times. The search is then greedier, and its path is at
// most so many times the shortest. That holds whether or not expanded cells are opened again.
// Opening them can shorten the path, but a cell may then be expanded hundreds of times.
//
// Another heuristic, or another rule for ties, takes a plain binary heap. A heuristic that can be too high
// under the moves loosens the bound as a weight does.
//
// P. E. Hart, N. J. Nilsson and B. Raphael, "A formal basis for the heuristic determination of minimum cost
// paths", IEEE Transactions on Systems Science and Cybernetics 4 (1968); I. Pohl, "Heuristic search viewed as
// path finding in a graph", Artificial Intelligence 1 (1970); M. Likhachev, G. Gordon and S. Thrun, "ARA*:
// Anytime A* with provable bounds on sub-optimality", NIPS 2003.
#include "mazebench/algorithms/support/busy_wait.hpp"
#include "mazebench/algorithms/support/chosen_guide.hpp"
#include "mazebench/algorithms/support/cost_guide.hpp"
#include "mazebench/algorithms/support/ring_of_heaps.hpp"

namespace mazebench::solvers {
namespace {

double weight_of(const Parameters& parameters) { return parameters.real("weight"); }

double bound_of(const Parameters& parameters, Moves moves) {
  return weight_of(parameters) * overestimate_of(heuristic_of(parameters), moves);
}

struct WeightedGuide : UnitSteps {
  using Queue = RingOfHeaps;

  explicit WeightedGuide(const Setup& setup)
      : UnitSteps{diagonal_cost(setup.moves)},
        weight(weight_of(setup.parameters)),
        keeps_closed(!setup.parameters.boolean("reopen")) {}
  Cost priority(Cost cost, Point apart) const {
    // Signed numbers convert in one instruction, and the greatest weight on the longest grid still fits.
    const auto plain = static_cast<std::int64_t>(open_ground_cost(apart, diagonal));
    return cost + static_cast<Cost>(static_cast<std::int64_t>(weight * static_cast<double>(plain)));
  }

  // A step raises a priority by at most its cost and its weighted estimate. Along any path, a priority can
  // fall only by what the weight adds to the estimate.
  Queue make_queue(const Grid& grid) const {
    const auto across = static_cast<double>(open_ground_cost({grid.width(), grid.height()}, diagonal));
    const double spread = (weight - 1) * across + (weight + 2) * static_cast<double>(diagonal);
    constexpr std::size_t most_buckets = 1 << 14;
    return {static_cast<Cost>(spread),
            std::min<std::size_t>(most_buckets, 4 * (grid.width() + grid.height()))};
  }

  double weight;
  bool keeps_closed;
};

template <class Guide>
class Astar {
 public:
  explicit Astar(const Setup& setup, auto... for_guide)
      : search_(setup, for_guide...), delay_(setup.parameters) {}

  Path search(Query query, auto& probe) { return path_to(query.start, OneGoal{query.goal}, probe); }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    return path_to(start, GoalSet(goals), probe);
  }

 private:
  Path path_to(Point start, const auto& goals, auto& probe) {
    return *search_.try_path(start, goals, probe, [&](Point) {
      delay_();
      return true;
    });
  }

  BestFirst<Guide> search_;
  BusyWait delay_;
};

std::unique_ptr<Solver> prepare_for_weight(const Setup& setup) {
  const double weight = weight_of(setup.parameters);
  // Without an overestimate, only rounding could show a cheaper way.
  const bool reopens = setup.parameters.boolean("reopen") && bound_of(setup.parameters, setup.moves) > 1;
  if (heuristic_of(setup.parameters) != Heuristic::fitting || ties_of(setup.parameters) != Ties::newest) {
    return setup.costs.empty() ? prepare_with<Astar<ChosenGuide>>(setup, weight, reopens)
                               : prepare_with<Astar<ChosenCostGuide>>(setup, weight, reopens);
  }
  if (!setup.costs.empty()) return prepare_with<Astar<CostGuide>>(setup, weight, reopens);
  return weight > 1 ? prepare<Astar<WeightedGuide>>(setup) : prepare<Astar<ConsistentGuide<true>>>(setup);
}

}  // namespace

SolverInfo astar() {
  return {.name = "astar",
          .summary = "A* with exact costs and a bucket queue",
          .prepare = prepare_for_weight,
          .shortest = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .parameters = {{"weight", "how many times the estimate counts, and the bound on the path",
                          Parameter::Kind::real, 1, 1, 1000},
                         {"reopen", "whether a cheaper way to an expanded cell expands it again",
                          Parameter::Kind::boolean, 0},
                         BusyWait::parameter(),
                         heuristic_parameter(),
                         ties_parameter()},
          .expands = "cells",
          .costs = true,
          .tasks = {TaskKind::path, TaskKind::nearest},
          .bound_under = bound_of};
}

}  // namespace mazebench::solvers
