// Dijkstra's search, which is A* when it is guided by the distance to the goal over open ground.
#pragma once

#include <bit>

#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/queues.hpp"

namespace mazebench {

template <bool Guided>
class BestFirst {
 public:
  explicit BestFirst(const Setup& setup) : grid_(setup.grid), moves_(setup.moves), table_(setup.grid) {}

  Path search(Query query, auto& probe) {
    const Cost diagonal = diagonal_cost(moves_);
    const auto estimate = [&](Point cell) {
      return Guided ? open_ground_cost(query.goal - cell, diagonal) : 0;
    };
    table_.begin_search(query.start);
    for (open_.reset({estimate(query.start), query.start}); !open_.empty();) {
      const auto [priority, cell] = open_.pop();
      const Cost cost = table_.cost(cell);
      if (priority != cost + estimate(cell)) continue;  // a cheaper way came later
      probe.expand(cell);
      if (cell == query.goal) return table_.path_to(cell);
      for (unsigned legal = legal_directions(cell); legal != 0; legal &= legal - 1) {
        const int direction = std::countr_zero(legal);
        const Point next = cell + all_steps[direction];
        const Cost next_cost = cost + (direction < 4 ? straight_cost : diagonal);
        if (table_.improve(next, next_cost, cell)) open_.push({next_cost + estimate(next), next});
      }
    }
    return {};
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
  CostTable table_;
  BucketQueue open_;
};

}  // namespace mazebench
