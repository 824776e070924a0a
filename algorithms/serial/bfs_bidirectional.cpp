// Returns a shortest path. Two breadth-first searches, one from each end, take turns by whole levels;
// the smaller frontier goes next. Time is linear in the cells visited, at best far fewer than bfs visits.
// It loses on narrow frontiers, where changing sides costs more than it saves.
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/extents.hpp"
#include "mazebench/algorithms/support/ring_queue.hpp"

namespace mazebench::solvers {
namespace {

class BidirectionalBfs {
 public:
  explicit BidirectionalBfs(const Setup& setup) : map_(setup.grid), moves_(setup.moves) {}

  Path search(Query query, auto& probe) {
    if (query.start == query.goal) return {query.start};
    const auto contact =
        with_directions(moves_, [&](auto directions) { return meet<directions>(query, probe); });
    if (!contact) return {};
    Trail trail = map_.trail_back(contact->cell, map_.cell(query.start));
    turn_round(trail);
    trail.push_back(static_cast<std::uint8_t>(contact->direction));
    const Trail rest =
        map_.trail_back(contact->cell + map_.offsets()[contact->direction], map_.cell(query.goal));
    trail.insert(trail.end(), rest.begin(), rest.end());
    return follow(query.start, trail);
  }

 private:
  // A step from a cell of one search onto a cell of the other.
  struct Contact {
    Cell cell;
    unsigned direction;
  };

  // Returns the contact as seen from the start. Levels are whole, so the first one is on a shortest path.
  template <unsigned Directions>
  std::optional<Contact> meet(Query query, auto& probe) {
    const std::uint8_t start_mark = map_.begin_search(2);
    const std::uint8_t goal_mark = start_mark + CellMap::mark_step;
    const std::array<Cell, 8> offsets = map_.offsets();
    std::uint8_t* bytes = map_.bytes();
    bytes[map_.cell(query.start)] = start_mark;
    bytes[map_.cell(query.goal)] = goal_mark;
    RingQueue forward(slots_[0], map_.cell(query.start));
    RingQueue backward(slots_[1], map_.cell(query.goal));

    std::optional<Contact> contact;
    const auto expand_level = [&](RingQueue queue, unsigned own_mark, unsigned other_mark) {
      for (std::size_t left = queue.size(); left > 0; --left) {
        const Cell cell = queue.pop();
        probe.expand(map_.point(cell));
        for (unsigned direction = 0; direction < Directions; ++direction) {
          const Cell next = cell + offsets[direction];
          if (bytes[next] - other_mark < CellMap::mark_step) [[unlikely]] {
            contact = own_mark == start_mark ? Contact{cell, direction} : Contact{next, opposite(direction)};
            return queue;
          }
        }
        queue.visit_neighbours<Directions>(cell, bytes, offsets, start_mark, own_mark);
      }
      return queue;
    };
    Extents<std::remove_reference_t<decltype(probe)>> extents;
    std::array<std::size_t, 2> depths{};
    while (!contact && forward.size() > 0 && backward.size() > 0) {
      const bool is_forward = forward.size() <= backward.size();
      extents.note(forward.size() + backward.size(), depths[is_forward ? 0 : 1]++);
      if (is_forward) {
        forward = expand_level(forward, start_mark, goal_mark);
      } else {
        backward = expand_level(backward, goal_mark, start_mark);
      }
    }
    map_.end_search(query.start, forward.popped());
    map_.end_search(query.goal, backward.popped());
    extents.report(probe);
    return contact;
  }

  CellMap map_;
  Moves moves_;
  std::array<std::vector<Cell>, 2> slots_;
};

}  // namespace

SolverInfo bfs_bidirectional() {
  return {.name = "bfs-bidirectional",
          .summary = "breadth-first search from both ends",
          .prepare = prepare<BidirectionalBfs>,
          .shortest = true,
          .expands = "cells"};
}

}  // namespace mazebench::solvers
