// A lower bound on the steps from a tile to the sources of a wave that has not come there yet.
//
// Under moves 4, one step changes each of x + y, x - y and their negatives by 1. Under moves 8 it changes x,
// y and theirs by at most 1. So if a wave has come 100 steps, and nowhere on its frontier is x + y under 700,
// its sources are at least 100 + 700 - 500 steps from any node where x + y is 500. The bound rises as the
// wave meets detours.
#pragma once

#include <algorithm>

#include "mazebench/algorithms/parallel/frontier/wave.hpp"

namespace mazebench::inline algorithms {

class RemainingSteps {
 public:
  RemainingSteps(const FrontierGraph& graph, std::span<const Point> sources)
      : axes_(graph.kind == FrontierGraph::Kind::eight_neighbours
                  ? Axes{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}
                  : Axes{{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}}}) {
    levels_.fill(INT64_MAX);
    for (const Point source : sources) {
      for (std::size_t i = 0; i < axes_.size(); ++i)
        levels_[i] = std::min(levels_[i], along(axes_[i], source));
    }
  }

  void learn_from(const Wave& wave) {
    for (std::size_t i = 0; i < axes_.size() && !wave.frontier().empty(); ++i) {
      std::int64_t least = INT64_MAX;
      for (const Wave::Front& front : wave.frontier())
        least = std::min(least, -most_along(axes_[i] * -1, front.place));
      levels_[i] = std::max(levels_[i], wave.depth() + least);
    }
  }

  std::int64_t from_node(Point node) const {
    std::int64_t steps = 0;
    for (std::size_t i = 0; i < axes_.size(); ++i)
      steps = std::max(steps, levels_[i] - along(axes_[i], node));
    return steps;
  }

  std::int64_t from_tile(Point place) const {
    std::int64_t steps = 0;
    for (std::size_t i = 0; i < axes_.size(); ++i)
      steps = std::max(steps, levels_[i] - most_along(axes_[i], place));
    return steps;
  }

 private:
  using Axes = std::array<Point, 4>;

  static std::int64_t along(Point axis, Point node) { return axis.x * node.x + axis.y * node.y; }
  static std::int64_t most_along(Point axis, Point place) {
    return along(axis,
                 place * TileBits::side + Point{int{axis.x > 0}, int{axis.y > 0}} * (TileBits::side - 1));
  }

  Axes axes_;
  std::array<std::int64_t, 4> levels_{};
};

}  // namespace mazebench::inline algorithms
