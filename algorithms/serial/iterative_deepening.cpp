// iddfs and ida-star return a shortest path under moves 4 and 8. Each is a depth-first search that turns back
// at a limit, and is run again with the least limit that lets it go further. iddfs limits the depth, and
// ida-star the depth plus the distance to the goal over open ground.
//
// The textbook forms remember only the current path, and take exponential time wherever there are loops.
// These keep each cell's least depth, and enter no cell by a longer way. Time is then about the cells times
// the length of the path, and memory is linear in the cells, as for breadth-first search.
//
// R. E. Korf, "Depth-first iterative-deepening: an optimal admissible tree search", Artificial Intelligence
// 27 (1985); A. Reinefeld and T. A. Marsland, "Enhanced iterative-deepening search", IEEE Transactions on
// Pattern Analysis and Machine Intelligence 16 (1994).
#include "mazebench/algorithms/support/best_first.hpp"

namespace mazebench::solvers {
namespace {

template <bool IsGuided>
class IterativeDeepening {
 public:
  explicit IterativeDeepening(const Setup& setup)
      : grid_(setup.grid), moves_(setup.moves), marks_(grid_.cells()) {}

  template <class AnyProbe>
  Path search(Query query, AnyProbe& probe) {
    Extents<AnyProbe> extents;
    first_iteration_ = iteration_ + 1;
    stack_.clear();
    for (std::uint64_t limit = estimate(query.start, query); limit != no_limit && stack_.empty();) {
      limit = dive(query, limit, extents, probe);
      probe.count("iterations");
    }
    extents.report(probe);
    Path path = reserve_path(stack_.size());
    for (const Frame& frame : stack_) path.push_back(frame.cell);
    return path;
  }

 private:
  static constexpr std::uint64_t no_limit = UINT64_MAX;

  struct Mark {
    std::uint64_t iteration;  // that last entered the cell
    std::uint64_t least_depth;
  };

  struct Frame {
    Point cell;
    unsigned untried;  // a bit for each direction
  };

  std::uint64_t estimate(Point cell, Query query) const {
    const Point apart = query.goal - cell;
    if (!IsGuided) return 0;
    return rules_of(moves_).has_diagonals ? std::max(std::abs(apart.x), std::abs(apart.y)) : manhattan(apart);
  }

  // Leaves the path on the stack if it finds one. Returns the next limit.
  std::uint64_t dive(Query query, std::uint64_t limit, auto& extents, auto& probe) {
    ++iteration_;
    std::uint64_t next_limit = no_limit;
    const auto is_goal_after_trying = [&](Point cell) {
      const std::uint64_t depth = stack_.size();
      Mark& mark = marks_[grid_.index_of(cell)];
      const bool is_known = mark.iteration >= first_iteration_;
      if (is_known &&
          (depth > mark.least_depth || (depth == mark.least_depth && mark.iteration == iteration_)))
        return false;
      if (const std::uint64_t needed = depth + estimate(cell, query); needed > limit) {
        next_limit = std::min(next_limit, needed);
        return false;
      }
      mark = {iteration_, depth};
      stack_.push_back({cell, legal_directions(grid_, moves_, cell)});
      probe.expand(cell);
      extents.note(stack_.size(), depth);
      return cell == query.goal;
    };
    for (bool is_found = is_goal_after_trying(query.start); !is_found && !stack_.empty();) {
      Frame& top = stack_.back();
      if (top.untried == 0) {
        stack_.pop_back();
        continue;
      }
      const Point next = top.cell + all_steps[std::countr_zero(top.untried)];
      top.untried &= top.untried - 1;
      is_found = is_goal_after_trying(next);
    }
    return next_limit;
  }

  const Grid& grid_;
  Moves moves_;
  Buffer<Mark> marks_;
  std::vector<Frame> stack_;
  std::uint64_t iteration_ = 0;
  std::uint64_t first_iteration_ = 0;  // of this search
};

}  // namespace

SolverInfo iddfs() {
  return {.name = "iddfs",
          .summary = "depth-first search with a rising limit on the depth",
          .prepare = prepare<IterativeDeepening<false>>,
          .shortest = true,
          .expands = "cells, in all iterations",
          .can_be_quadratic = true};
}

SolverInfo ida_star() {
  return {.name = "ida-star",
          .summary = "depth-first search with a rising limit on depth plus estimate",
          .prepare = prepare<IterativeDeepening<true>>,
          .shortest = true,
          .expands = "cells, in all iterations",
          .can_be_quadratic = true};
}

}  // namespace mazebench::solvers
