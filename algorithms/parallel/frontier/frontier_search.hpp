// Returns a shortest trail under moves 4 or 8, by breadth-first search from both ends at once.
//
// Each end is a wave with its own labels, so the two share nothing that is written. They run side by side for
// many rounds, and only then look whether they have met. If so, they take back the rounds that overlap, and
// one last window bridges the gap.
//
// Where the way is nearly direct, a narrow beam goes first. It finds some path, and the waves then drop each
// tile through which only longer ones lead.
//
// I. Pohl, "Bi-directional search", Machine Intelligence 6 (1971); R. Zhou and E. Hansen, "Breadth-first
// heuristic search", Artificial Intelligence 170 (2006).
#pragma once

#include "mazebench/algorithms/parallel/frontier/wave.hpp"

namespace mazebench::inline algorithms {

class RemainingSteps;

// In each template, AnyProbe is Probe or NoProbe.
class FrontierSearch {
 public:
  struct Route {
    Query ends;
    Trail trail;
  };

  explicit FrontierSearch(const FrontierGraph& graph, std::size_t grain = default_frontier_grain);

  // From any start to any goal. All are nodes of the graph.
  template <class AnyProbe>
  std::optional<Route> shortest(std::span<const Point> starts, std::span<const Point> goals, AnyProbe& probe);

  // Between two cells.
  template <class AnyProbe>
  Path search(Query query, AnyProbe& probe);

 private:
  // Each of these returns the leg that joins the two waves.
  template <class AnyProbe>
  std::optional<Leg> bridge(AnyProbe& probe) const;
  template <class AnyProbe>
  std::optional<Leg> run_beam(Query ends, AnyProbe& probe);
  template <class AnyProbe>
  std::optional<Leg> run_both(std::array<RemainingSteps, 2> remaining, std::int64_t longest, AnyProbe& probe);

  std::int64_t length_by(const Leg& bridge) const {
    return waves_[0].depth() + bridge.length + waves_[1].depth();
  }
  template <class AnyProbe>
  Route route_by(const Leg& bridge, AnyProbe& probe) const;

  FrontierGraph graph_;
  std::array<Wave, 2> waves_;
};

}  // namespace mazebench::inline algorithms
