// Dijkstra's search, which is A* when it is guided by an estimate of the cost that is left.
//
// A Guide gives the cost of a step, that estimate, the Queue that suits it, and whether a cell that was
// expanded stays closed when a cheaper way to it turns up.
#pragma once

#include <bit>

#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/cost_table.hpp"
#include "mazebench/algorithms/support/extents.hpp"
#include "mazebench/algorithms/support/goals.hpp"
#include "mazebench/algorithms/support/queues.hpp"
#include "mazebench/algorithms/support/search_counts.hpp"
#include "mazebench/algorithms/support/trail.hpp"

namespace mazebench::inline algorithms {

// What the guides without costs share. Their Costs are exact whole numbers.
struct UnitSteps {
  static constexpr Cost priority_slack = 0;

  Cost after_step(Cost cost, Point, int direction) const {
    return cost + (direction < 4 ? straight_cost : diagonal);
  }
  static double length(Cost cost) { return static_cast<double>(cost) / straight_cost; }
  static std::size_t most_steps(Cost cost) { return cost / straight_cost; }

  Cost diagonal;
};

// These two never find a cheaper way to an expanded cell, and their priorities never fall.
template <bool Guided>
struct ConsistentGuide : UnitSteps {
  using Queue = BucketQueue;
  static constexpr bool keeps_closed = false;

  explicit ConsistentGuide(const Setup& setup) : UnitSteps{diagonal_cost(setup.moves)} {}

  static Queue make_queue(const Grid&) { return {}; }
  Cost priority(Cost cost, Point apart) const {
    return cost + (Guided ? open_ground_cost(apart, diagonal) : 0);
  }
};

// Bit i is set if all_steps[i] may be taken. The grid's padding makes every neighbour readable.
inline unsigned legal_directions(const Grid& grid, Moves moves, Point cell) {
  const auto open = [&](unsigned direction) {
    const Point next = cell + all_steps[direction];
    return static_cast<unsigned>(grid.row(next.y)[next.x >> 6] >> (next.x & 63) & 1) << direction;
  };
  const unsigned straight = open(0) | open(1) | open(2) | open(3);
  if (!rules_of(moves).has_diagonals) return straight;
  // Diagonal i + 4 lies between straight steps i and i + 1.
  const unsigned allowed =
      !rules_of(moves).cuts_corners ? (straight & (straight >> 1 | straight << 3)) << 4 : ~0U;
  return straight | ((open(4) | open(5) | open(6) | open(7)) & allowed);
}

template <class Guide>
class BestFirst {
 public:
  explicit BestFirst(const Setup& setup, auto... for_guide)
      : grid_(setup.grid),
        moves_(setup.moves),
        guide_(setup, for_guide...),
        table_(setup.grid),
        open_(guide_.make_queue(grid_)) {}

  Path search(Query query, auto& probe) { return *try_path(query.start, OneGoal{query.goal}, probe, always); }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    return *try_path(start, GoalSet(goals), probe, always);
  }

  // Nothing if goes_on(cell), which is asked before each expansion, says no.
  std::optional<Path> try_path(Point start, const auto& goals, auto& probe, auto goes_on) {
    std::optional<Path> path = Path{};
    expand({&start, 1}, goals, probe, [&](Point cell, Cost cost) {
      if (goals.contains(cell)) {
        path = table_.path_to(cell, guide_.most_steps(cost));
        return false;
      }
      if (!goes_on(cell)) path.reset();
      return path.has_value();
    });
    return path;
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    DistanceField field = blank_field(grid_);
    expand(sources, NoGoal{}, probe, [&](Point cell, Cost cost) {
      field[grid_.index_of(cell)] = guide_.length(cost);
      return true;
    });
    return field;
  }

 private:
  static constexpr auto always = [](Point) { return true; };

  // Shows visit(cell, cost) each cell that is expanded, until it returns false.
  template <class AnyProbe>
  void expand(std::span<const Point> sources, const auto& goals, AnyProbe& probe, auto visit) {
    const auto priority = [&](Cost cost, Point cell) {
      if constexpr (requires { guide_.estimate(cell); }) {
        return guide_.priority(cost, goals.apart(cell, [&](Point apart) { return guide_.estimate(apart); }));
      } else {
        return guide_.priority(cost, goals.apart(cell, moves_));
      }
    };
    const auto push = [&](Cost cost, OpenCell entry) {
      if constexpr (requires { open_.push(entry, cost); }) {
        open_.push(entry, cost);
      } else {
        open_.push(entry);
      }
    };
    // A cheaper way came later.
    const auto is_obsolete = [&](OpenCell entry) {
      return entry.priority > priority(table_.cost(entry.cell), entry.cell) + Guide::priority_slack;
    };
    SearchCounts<AnyProbe> counts;
    Extents<AnyProbe> extents;
    table_.begin_search(sources[0]);
    open_.reset({priority(0, sources[0]), sources[0]});
    for (const Point source : sources.subspan(1)) {
      if (table_.improve(source, 0, source)) push(0, {0, source});
    }
    counts.pushes += sources.size();
    while (!open_.empty()) {
      const OpenCell first = open_.pop([&](OpenCell other) {
        const bool is_dropped = is_obsolete(other);
        counts.pops += is_dropped ? 1 : 0;
        return is_dropped;
      });
      counts.pops += 1;
      if constexpr (requires { open_.upcoming(); }) prefetch_round(open_.upcoming());
      const Point cell = first.cell;
      if (guide_.keeps_closed ? table_.is_closed(cell) : is_obsolete(first)) continue;
      const Cost cost = table_.cost(cell);
      probe.expand(cell);
      extents.note(counts.waiting() + 1, guide_.most_steps(cost));
      if (AnyProbe::counts || guide_.keeps_closed) counts.reexpanded += table_.close(cell) ? 1 : 0;
      if (!visit(cell, cost)) break;
      for (unsigned legal = legal_directions(grid_, moves_, cell); legal != 0; legal &= legal - 1) {
        const int direction = std::countr_zero(legal);
        const Point next = cell + all_steps[direction];
        const Cost next_cost = guide_.after_step(cost, cell, direction);
        counts.generated += 1;
        if ((guide_.keeps_closed && table_.is_closed(next)) || !table_.improve(next, next_cost, cell))
          continue;
        push(next_cost, {priority(next_cost, next), next});
        counts.pushes += 1;
      }
    }
    counts.report(probe);
    extents.report(probe, std::is_base_of_v<UnitSteps, Guide> && !rules_of(moves_).is_euclidean);
  }

  // With costs, cells that follow each other lie far apart on a frontier that does not stay in cache.
  void prefetch_round(const OpenCell* entry) const {
    if (entry == nullptr) return;
    for (int y = std::max(0, entry->cell.y - 1); y < std::min(grid_.height(), entry->cell.y + 2); ++y) {
      table_.prefetch({entry->cell.x, y});
      guide_.prefetch({entry->cell.x, y});
    }
  }

  const Grid& grid_;
  Moves moves_;
  Guide guide_;
  CostTable table_;
  typename Guide::Queue open_;
};

}  // namespace mazebench::inline algorithms
