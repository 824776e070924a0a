// Dijkstra's search, which is A* when it is guided by an estimate of the cost that is left.
//
// A Guide gives that estimate, the Queue that suits it, and whether a cell that was expanded stays closed
// when a cheaper way to it turns up.
#pragma once

#include <bit>

#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/cost_table.hpp"
#include "mazebench/algorithms/support/queues.hpp"
#include "mazebench/algorithms/support/search_counts.hpp"

namespace mazebench::inline algorithms {

// These two never find a cheaper way to an expanded cell, and their priorities never fall.
template <bool Guided>
struct ConsistentGuide {
  using Queue = BucketQueue;
  static constexpr bool keeps_closed = false;

  explicit ConsistentGuide(const Setup&) {}
  static Queue make_queue(const Grid&, Cost) { return {}; }
  static Cost estimate(Point apart, Cost diagonal) { return Guided ? open_ground_cost(apart, diagonal) : 0; }
};

template <class Guide>
class BestFirst {
 public:
  explicit BestFirst(const Setup& setup)
      : grid_(setup.grid),
        moves_(setup.moves),
        guide_(setup),
        table_(setup.grid),
        open_(guide_.make_queue(grid_, diagonal_cost(moves_))) {}

  template <class AnyProbe>
  Path search(Query query, AnyProbe& probe) {
    const Cost diagonal = diagonal_cost(moves_);
    const auto estimate = [&](Point cell) { return guide_.estimate(query.goal - cell, diagonal); };
    // A cheaper way came later.
    const auto is_obsolete = [&](OpenCell entry) {
      return entry.priority != table_.cost(entry.cell) + estimate(entry.cell);
    };
    SearchCounts<AnyProbe> counts;
    bool found = false;
    table_.begin_search(query.start);
    counts.pushes += 1;
    for (open_.reset({estimate(query.start), query.start}); !open_.empty();) {
      const OpenCell first = open_.pop([&](OpenCell other) {
        const bool is_dropped = is_obsolete(other);
        counts.pops += is_dropped ? 1 : 0;
        return is_dropped;
      });
      counts.pops += 1;
      if (is_obsolete(first)) continue;
      const Point cell = first.cell;
      const Cost cost = table_.cost(cell);
      probe.expand(cell);
      if (AnyProbe::counts || guide_.keeps_closed) counts.reexpanded += table_.close(cell) ? 1 : 0;
      found = cell == query.goal;
      if (found) break;
      for (unsigned legal = legal_directions(cell); legal != 0; legal &= legal - 1) {
        const int direction = std::countr_zero(legal);
        const Point next = cell + all_steps[direction];
        const Cost next_cost = cost + (direction < 4 ? straight_cost : diagonal);
        counts.generated += 1;
        if ((guide_.keeps_closed && table_.is_closed(next)) || !table_.improve(next, next_cost, cell))
          continue;
        open_.push({next_cost + estimate(next), next});
        counts.pushes += 1;
      }
    }
    counts.report(probe);
    return found ? table_.path_to(query.goal) : Path{};
  }

 private:
  // Bit i is set if all_steps[i] may be taken. The grid's padding makes every neighbour readable.
  unsigned legal_directions(Point cell) const {
    const auto open = [&](unsigned direction) {
      const Point next = cell + all_steps[direction];
      return static_cast<unsigned>(grid_.row(next.y)[next.x >> 6] >> (next.x & 63) & 1) << direction;
    };
    const unsigned straight = open(0) | open(1) | open(2) | open(3);
    if (moves_ == Moves::four) return straight;
    // Diagonal i + 4 lies between straight steps i and i + 1.
    const unsigned allowed =
        moves_ == Moves::octile ? (straight & (straight >> 1 | straight << 3)) << 4 : ~0U;
    return straight | ((open(4) | open(5) | open(6) | open(7)) & allowed);
  }

  const Grid& grid_;
  Moves moves_;
  Guide guide_;
  CostTable table_;
  typename Guide::Queue open_;
};

}  // namespace mazebench::inline algorithms
